"""What Wordie Wars expects a player to say."""

from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.expectations import AnAnswer, Expecting, FromLetters, OneOf
from wordline.dialog.prompts import say
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine import huddle
from wordline.games.wars import answering, letters
from wordline.games.wars.state import Answering, Choosing, Wars

AGREE, OUT, CHALLENGE, ALLOW = "agree", "out", "challenge", "allow"
ASK, WHY, OBJECT = "ask", "why", "object"
CATEGORIES = OneOf(WORDINGS["categories"], explained_by="categories")


def expects(game: Wars, view: Viewpoint) -> Expecting:
    if game.over:
        return Expecting()
    turn, stage = view.turn, game.stage
    suggested = isinstance(stage, Answering) and stage.suggestion and stage.suggestion.answer
    consulting = game.bot_is_holding_back and view.has(game.roller)
    fitting: dict[str, object] = {
        **dict.fromkeys((Verb.PASS, Verb.LETTERS, Verb.HINT, Verb.PAUSE), True),
        Verb.RELAXED: view.table.timed,
        CHALLENGE: game.scoop,
        ALLOW: game.scoop or game.dispute,
        Verb.READY: turn and turn.thinking,
        AGREE: turn and (suggested or consulting),
        ASK: view.has(*game.team) and game.partner is not None and game.question,
        Verb.HUDDLE: view.has(*game.team) and game.question,
        WHY: game.last,
        OBJECT: game.last,
    }
    move: AnAnswer | OneOf | None = None
    cue = say("call.cue.none")
    if turn and isinstance(stage, Choosing):
        move, cue = CATEGORIES, say("wars.cue.choose", name=view.asked_by_name)
    elif turn and isinstance(stage, Answering):
        move = AnAnswer(stage.question)
        role = "agree" if turn.seat == game.roller and suggested else turn.ask.kind
        if not turn.thinking:
            key = f"wars.cue.{'suggest' if turn.advising else role}"
            cue = say(key, name=view.asked_by_name, form=move.form)
    elif isinstance(stage, Answering) and any(_may_change(game, stage, s) for s in view.seats):
        move = AnAnswer(stage.question)
    answering_side = isinstance(stage, Answering) and (stage.contest or view.has(*game.team))
    hands = {view.name(seat): game.hands[seat] for seat in view.seats}
    to_beat = game.scoop.word if game.scoop else ""
    can_huddle = isinstance(huddle.partner(view.table, view.line), int)
    return Expecting(
        move,
        cue,
        verbs=tuple(verb for verb, fits in fitting.items() if fits),
        on_yes=Command(AGREE) if turn and suggested else _if_driving(game, view),
        same_as={} if can_huddle or not fitting[ASK] else {Verb.HUDDLE: ASK},
        closed_book=answering_side,
        overheard=None if answering_side else game.question,
        letters=FromLetters(OUT, hands, letters.SHORTEST_WORD, letters.words_in, to_beat),
    )


def _if_driving(game: Wars, view: Viewpoint) -> Command | None:
    """A lone caller's first question comes with "Driving?", and an offer to stop the clock."""
    table = view.table
    is_alone = view.line.voice and len(table.lines) == 1 and not view.shared
    was_offered = is_alone and table.timed and not (table.round or game.last)
    return Command(Verb.RELAXED) if was_offered else None


def _may_change(game: Wars, stage: Answering, seat: int) -> bool:
    return seat not in game.away and answering.may_answer(game, stage, seat)
