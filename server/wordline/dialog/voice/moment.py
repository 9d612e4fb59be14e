"""What a caller might say at this moment, for hearing and for the recogniser's hints."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice

from wordline import hearing
from wordline.decks.question import Form, Pick, Question
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.prompts import Say, say
from wordline.dialog.voice.state import Offer
from wordline.dialog.wording import NATO
from wordline.engine.game import Kind
from wordline.games.axe import lexicon
from wordline.games.axe import rules as axe_rules
from wordline.games.axe.state import Axe
from wordline.games.wars import letters
from wordline.games.wars.state import Answering, Wars

Meanings = dict[Command, Sequence[str]]

_HEARD = WORDINGS["heard"]
MENU = say("general.menu")
OFFER_HINTS = (*_HEARD["yes"], *_HEARD["no"], *_HEARD["places"])
_HINTED_WORDS = 300  # Twilio takes 500 hints in all.
_ALWAYS = (Verb.REPEAT, Verb.MENU, Verb.RULES, Verb.SCORE, Verb.GOODBYE, Verb.SLOWER, Verb.FASTER)
_IN_A_GAME = (Verb.PASS, Verb.LETTERS, Verb.HINT, Verb.PAUSE)


def key(context: InputContext) -> str:
    """Changes whenever the caller should be prompted afresh."""
    table, turn = context.table, context.turn
    if table is None:
        return ""
    if context.line.away:
        return "away"
    if table.game is None:
        return f"{table.ask_key}.lobby{int(table.host.id == context.id)}"
    return turn.key if turn else table.ask_key


def question(context: InputContext) -> Question | None:
    """The question that the caller is being asked."""
    game = context.table and context.table.game
    return game.question if isinstance(game, Wars) and context.turn else None


def cue(context: InputContext, offer: Offer | None) -> Say:
    """The few words spoken inside the Gather, which the caller may talk over."""
    turn = context.turn
    if offer:
        return say("call.cue.offer", choices=len(offer.shown))
    if turn is None or turn.thinking:
        return say("call.cue.none")
    game, kind = context.view.table.game, turn.kind.value
    if turn.advising:
        kind = "suggest"
    elif isinstance(game, Wars) and turn.seat == game.roller and _has_suggestion(game):
        kind = "agree"
    asked = question(context)
    name = context.view.name(turn.seat) if context.view.shared else ""
    return say(f"call.cue.{kind}", name=name, form=asked and asked.form)


def meanings(context: InputContext) -> Meanings:
    """The commands and choices that make sense now, with the ways of saying each."""
    ways: Meanings = {Command(verb): _HEARD[verb] for verb in (*_ALWAYS, *_verbs(context))}
    if own_words(context):
        ways[Command(Verb.OOPS)] = [*_HEARD["oops"], _HEARD["no"][0]]
    return ways | _choices(context)


def hints(context: InputContext, *, spelling: bool) -> tuple[str, ...]:
    """Words to make the recogniser expect. Never a question's answer: that would be a nudge."""
    game, asked = context.table and context.table.game, question(context)
    expected = [way for ways in meanings(context).values() for way in ways] + context.names
    if isinstance(game, Axe) and context.turn:
        legal = list(islice(axe_rules.legal_words(game, everyday=True), _HINTED_WORDS + 1))
        expected += [*_HEARD["markers"], *(legal if len(legal) <= _HINTED_WORDS else ())]
    elif isinstance(game, Wars):
        held = [word for seat in context.seats for word in letters.words_in(game.hands[seat])]
        expected += [*_HEARD["markers"], *held[:_HINTED_WORDS]]
    if spelling or (asked and asked.form is Form.LETTERS):
        expected += NATO
    return tuple(dict.fromkeys(expected))


def own_words(context: InputContext) -> set[str]:
    """What the people on this line have played in Axe-a-Word."""
    game = context.table and context.table.game
    return (
        {w for seat in context.seats for w in game.words(seat)} if isinstance(game, Axe) else set()
    )


def may_agree(context: InputContext) -> bool:
    return Verb.AGREE in _verbs(context)


def can_go_out(context: InputContext) -> bool:
    game = context.table and context.table.game
    if not isinstance(game, Wars) or game.over:
        return False
    return any(len(game.hands[seat]) >= letters.SHORTEST_WORD for seat in context.seats)


@cache
def axe_vocabulary() -> hearing.Vocabulary:
    return hearing.Vocabulary(lexicon.needs())


@lru_cache(maxsize=64)
def hand_vocabulary(*hands: str) -> hearing.Vocabulary:
    return hearing.Vocabulary({word for hand in hands for word in letters.words_in(hand)[:2000]})


def _verbs(context: InputContext) -> Iterator[Verb]:
    table, turn = context.table, context.turn
    if table is None or table.phase == "over":
        yield from (Verb.DAILY, Verb.AGAIN) if table else (Verb.DAILY,)
    elif context.line.away:
        yield Verb.BACK
    elif table.game is None:
        yield Verb.GO
    elif isinstance(game := table.game, Axe):
        yield from (*_IN_A_GAME, Verb.OOPS)
    else:
        yield from _IN_A_GAME
        fitting = {
            Verb.RELAXED: table.setup.timed,
            Verb.CHALLENGE: game.scoop,
            Verb.ALLOW: game.scoop or game.dispute,
            Verb.READY: turn and turn.thinking,
            Verb.AGREE: turn and _has_suggestion(game),
        }
        yield from (verb for verb, fits in fitting.items() if fits)


def _choices(context: InputContext) -> Meanings:
    table, turn, asked = context.table, context.turn, question(context)
    if table is None or table.phase == "over":
        return {Command(Verb.NEW, f"{g} bot"): ways for g, ways in WORDINGS["heard_games"].items()}
    if table.game is None:
        return {Command(Verb.ADD, "bot"): _HEARD["add_bot"]}
    if turn and turn.kind is Kind.CHOOSE:
        return {Command(Verb.PLAY, name): ways[:2] for name, ways in WORDINGS["categories"].items()}
    return _options(asked.judge) if asked and isinstance(asked.judge, Pick) else {}


def _options(pick: Pick) -> Meanings:
    """Spellings go by number alone, since the right one would always sound the likeliest."""
    by_name = not pick.by_letters
    return {
        Command(Verb.PLAY, str(n)): [WORDINGS["numbers"][n][0], *[option] * by_name]
        for n, option in enumerate(pick.options, 1)
    }


def _has_suggestion(game: Wars) -> bool:
    suggestion = game.stage.suggestion if isinstance(game.stage, Answering) else None
    return bool(suggestion and suggestion.answer)
