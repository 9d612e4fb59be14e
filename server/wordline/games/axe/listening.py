"""What Axe-a-Word expects a player to say."""

from functools import partial

from wordline import hearing, words
from wordline.dialog.commands import Verb
from wordline.dialog.expectations import AWord, Expecting, Undo
from wordline.dialog.prompts import say
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine.game import Refusal
from wordline.games.axe import lexicon, match, rules
from wordline.games.axe.game import Variant
from wordline.games.axe.state import Axe, TakeBack

_VERBS = (Verb.PASS, Verb.LETTERS, Verb.HINT, Verb.PAUSE)


def expects(game: Axe, view: Viewpoint) -> Expecting:
    variant: Variant = view.table.setup.options

    def taken_back() -> Axe | None:
        steps = (rules.step(game, seat, take_back(view)) for seat in view.seats)
        return next((step.state for step in steps if not isinstance(step, Refusal)), None)

    def last_word() -> str:
        return min(own - set((taken_back() or game).played), default="")

    def before_taking_back() -> AWord | None:
        return _a_word(before, view) if (before := taken_back()) else None

    own = frozenset(word for seat in view.seats for word in game.words(seat))
    undo = Undo(own, last_word, before_taking_back)
    if view.turn is None:
        after = ("match",) if game.seats == match.SEATS else ()
        return Expecting(verbs=after if game.over else _VERBS, undo=undo)
    # A pass ends a solitaire, and only the daily's can't be taken back.
    costly = (
        (Verb.PASS,) if variant.first_try and any(rules.legal_words(game, everyday=True)) else ()
    )
    cue = say("axe.cue", name=view.asked_by_name)
    giving_up: dict[str, str] = {Verb.LEAVE: Verb.PASS} if game.seats == 1 else {}
    return Expecting(_a_word(game, view), cue, _VERBS, costly, same_as=giving_up, undo=undo)


def take_back(view: Viewpoint) -> TakeBack:
    return TakeBack(view.table.bots, result_told=_others_hear(view))


def _others_hear(view: Viewpoint) -> bool:
    others = (line for line in view.table.lines if line.id != view.line.id)
    return view.shared or not all(line.away or line.dropped for line in others)


@words.cached()
def vocabulary() -> hearing.Vocabulary:
    return hearing.Vocabulary(lexicon.needs())


def _a_word(game: Axe, view: Viewpoint) -> AWord:
    ending_is_final = view.table.setup.options.puzzle is not None or _others_hear(view)
    return AWord(
        vocabulary,
        fault=partial(rules.fault, game),
        is_legal=rules.legality(game),
        everyday=partial(rules.legal_words, game, everyday=True),
        is_final=lambda word: ending_is_final and rules.would_end(game, word),
    )
