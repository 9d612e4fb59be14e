"""What Axe-a-Word expects a player to say."""

from functools import cache, partial

from wordline import hearing
from wordline.dialog.commands import Verb
from wordline.dialog.expectations import AWord, Expecting, Undo
from wordline.dialog.prompts import say
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine.game import Refusal
from wordline.games.axe import lexicon, rules
from wordline.games.axe.game import Variant
from wordline.games.axe.state import Axe, TakeBack

_VERBS = (Verb.PASS, Verb.LETTERS, Verb.HINT, Verb.PAUSE, Verb.OOPS)


def expects(game: Axe, view: Viewpoint) -> Expecting:
    variant: Variant = view.table.setup.options

    def before_taking_back() -> AWord | None:
        before = rules.step(game, view.seats[0], TakeBack(view.table.bots))
        return None if isinstance(before, Refusal) else _a_word(before.state, variant)

    own = frozenset(word for seat in view.seats for word in game.words(seat))
    undo = Undo(own, before_taking_back)
    if view.turn is None:
        return Expecting(verbs=() if game.over else _VERBS, undo=undo)
    # A pass ends a solitaire, and only the daily's can't be taken back.
    costly = (Verb.PASS,) if variant.first_try else ()
    cue = say("axe.cue", name=view.asked_by_name)
    return Expecting(_a_word(game, variant), cue, _VERBS, costly, undo=undo)


@cache
def vocabulary() -> hearing.Vocabulary:
    return hearing.Vocabulary(lexicon.needs())


def _a_word(game: Axe, variant: Variant) -> AWord:
    return AWord(
        vocabulary,
        fault=partial(rules.fault, game),
        is_legal=partial(rules.is_legal, game),
        everyday=partial(rules.legal_words, game, everyday=True),
        is_final=lambda word: variant.puzzle is not None and rules.would_end(game, word),
    )
