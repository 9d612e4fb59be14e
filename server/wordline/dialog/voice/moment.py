"""What a caller might say at this moment, for hearing and for the recogniser's hints."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice

from wordline import hearing
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.prompts import Say, say
from wordline.dialog.scene import Scene
from wordline.dialog.voice.state import Offer
from wordline.dialog.wording import NATO
from wordline.games.axe import lexicon
from wordline.games.axe import rules as axe_rules
from wordline.games.axe.state import Axe
from wordline.games.core import Kind
from wordline.games.wars import letters
from wordline.games.wars.question import Form
from wordline.games.wars.state import Answering, Wars

Meanings = dict[Command, Sequence[str]]

OFFER_HINTS = (*WORDINGS["heard"]["yes"], *WORDINGS["heard"]["no"], *WORDINGS["heard"]["places"])
_HINTED_WORDS = 300  # Twilio takes 500 hints in all.
_ALWAYS = (Verb.REPEAT, Verb.MENU, Verb.RULES, Verb.SCORE, Verb.GOODBYE, Verb.SLOWER, Verb.FASTER)
_IN_A_GAME = (Verb.PASS, Verb.LETTERS, Verb.HINT, Verb.PAUSE, Verb.BACK)


def key(scene: Scene) -> str:
    """Changes whenever the caller should be prompted afresh."""
    table, turn = scene.table, scene.turn
    if table is None:
        return ""
    if scene.line.away:
        return "away"
    if table.game is None:
        return f"{table.ask_key}.lobby{int(table.host.id == scene.id)}"
    return turn.key if turn else table.ask_key


def cue(scene: Scene, offer: Offer | None) -> Say:
    """The few words spoken inside the Gather, which the caller may talk over."""
    turn = scene.turn
    if offer:
        return say("call.cue.offer", choices=len(offer.commands))
    if turn is None:
        return say("call.cue.none")
    game, kind = scene.listener.table.game, turn.kind.value
    if turn.thinking:
        kind = "none"
    elif isinstance(game, Wars) and isinstance(game.stage, Answering):
        suggested = game.stage.suggestion is not None and game.stage.suggestion.answer
        kind = (
            "suggest"
            if turn.advising
            else "agree"
            if suggested and turn.seat == game.roller
            else kind
        )
    name = scene.listener.name(turn.seat) if scene.listener.shared else ""
    return say(f"call.cue.{kind}", name=name)


def meanings(scene: Scene) -> Meanings:
    """The commands and choices that make sense now, with the ways of saying each."""
    table, turn = scene.table, scene.turn
    game = table and table.game
    verbs, extra = [*_ALWAYS], {}
    if table is None or table.phase == "over":
        verbs += [Verb.DAILY, Verb.AGAIN, Verb.OOPS] if table else [Verb.DAILY]
        extra = {Command(Verb.NEW, f"{g} bot"): ways for g, ways in WORDINGS["heard_games"].items()}
    elif game is None:
        verbs += [Verb.GO, Verb.BACK]
        extra = {Command(Verb.ADD, "bot"): WORDINGS["heard"]["add_bot"]}
    elif isinstance(game, Axe):
        verbs += [*_IN_A_GAME, Verb.OOPS]
    elif isinstance(game, Wars):
        verbs += [*_IN_A_GAME, Verb.CHALLENGE, Verb.RELAXED, *_wars_verbs(scene, game)]
        if turn and turn.kind is Kind.CHOOSE:
            extra = {Command(Verb.PLAY, name): w[:2] for name, w in WORDINGS["categories"].items()}
        elif turn and game.question:
            options = enumerate(game.question.options, 1)
            extra = {
                Command(Verb.PLAY, str(n)): [text, *WORDINGS["numbers"][n][:1]]
                for n, text in options
            }
    return {Command(verb): WORDINGS["heard"][verb] for verb in verbs} | extra


def hints(scene: Scene, *, spelling: bool) -> tuple[str, ...]:
    """Words to make the recogniser expect. Never a question's answer: that would be a nudge."""
    game, turn = scene.table and scene.table.game, scene.turn
    expected = [way for ways in meanings(scene).values() for way in ways] + scene.names
    if isinstance(game, Axe) and turn:
        legal = list(islice(axe_rules.legal_words(game, everyday=True), _HINTED_WORDS + 1))
        expected += [*WORDINGS["heard"]["markers"], *(legal if len(legal) <= _HINTED_WORDS else ())]
    elif isinstance(game, Wars):
        held = [word for seat in scene.seats for word in letters.words_in(game.hands[seat])]
        expected += [*WORDINGS["heard"]["markers"], *held[:_HINTED_WORDS]]
        spelling |= bool(turn and game.question and game.question.form is Form.LETTERS)
    return tuple(dict.fromkeys([*expected, *(NATO if spelling else ())]))


def can_go_out(scene: Scene) -> bool:
    game = scene.table and scene.table.game
    if not isinstance(game, Wars) or game.over:
        return False
    return any(len(game.hands[seat]) >= letters.SHORTEST_WORD for seat in scene.seats)


@cache
def axe_vocabulary() -> hearing.Vocabulary:
    return hearing.Vocabulary(lexicon.needs())


@lru_cache(maxsize=64)
def hand_vocabulary(*hands: str) -> hearing.Vocabulary:
    return hearing.Vocabulary({word for hand in hands for word in letters.words_in(hand)[:2000]})


def _wars_verbs(scene: Scene, game: Wars) -> list[Verb]:
    turn, verbs = scene.turn, []
    if game.dispute or game.scoop:
        verbs.append(Verb.ALLOW)
    if turn and game.question:
        verbs.append(Verb.READY if turn.thinking else Verb.AGREE)
    return verbs
