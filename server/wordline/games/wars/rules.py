"""Wordie Wars from the outside: start a game, see what it asks, make a move."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from wordline.decks.question import Level
from wordline.decks.source import QuestionSource
from wordline.engine.game import (
    Ask,
    ClockPolicy,
    HalfTime,
    Leave,
    Pass,
    Refusal,
    Skip,
    Step,
    TimeUp,
    chance,
    refuse,
)
from wordline.games.wars import answering, disputes, ending, events, letters, turns
from wordline.games.wars.state import (
    MIN_SEATS,
    Agree,
    Allow,
    Answer,
    Answering,
    Challenge,
    Challenging,
    Choose,
    Choosing,
    Consult,
    Kind,
    Object,
    Out,
    Scooping,
    Wars,
    WarsMove,
)

_CLOCKS = {
    Kind.CHOOSE: ClockPolicy(may_be_silent=True),
    Kind.ANSWER: ClockPolicy(late_answers=True),
    Kind.CONTEST: ClockPolicy(late_answers=True, roll_call=True),
    Kind.SCOOP: ClockPolicy(may_be_silent=True, together=True),
    Kind.CHALLENGE: ClockPolicy(turns=2, may_be_silent=True),
}


def start(
    seats: int,
    seed: int,
    questions: QuestionSource,
    *,
    bots: tuple[int, ...] = (),
    away: tuple[int, ...] = (),
    first: int = 0,
    level: Level | None = None,
) -> Step[Wars]:
    """Shuffle and roll."""
    dice = chance(seed)
    cards = tuple(dice.sample(range(questions.cards), questions.cards))
    game = Wars(seed, ("",) * seats, letters.shuffled(dice), cards, bots, first, Choosing())
    game = replace(game, away=away, level=level, met=questions.met)
    return turns.roll(game, first, questions)


def ask(game: Wars) -> Ask | None:
    def asking(
        kind: Kind, seats: Iterable[int], advisers: tuple[int, ...] = (), advised: int | None = None
    ) -> Ask:
        clock = replace(_CLOCKS[kind], half_time=game.bot_is_holding_back)
        return Ask(game.asked, kind, tuple(seats), advisers, advised, clock)

    match game.stage:
        case Choosing():
            return asking(Kind.CHOOSE, [game.roller])
        case Answering() as stage:
            kind = Kind.CONTEST if stage.contest else Kind.ANSWER
            seats = answering.awaited(game, stage)
            wanted = game.roller in seats and not (stage.suggestion or game.bot_is_holding_back)
            advisers = game.team[1:] if wanted else ()
            asked = asking(kind, [*seats[:1], *advisers, *seats[1:]], advisers, game.roller)
            return replace(asked, team=game.team if game.roller in seats else ())
        case Scooping() as stage:
            return asking(Kind.SCOOP, ending.scoopers(game, stage))
        case Challenging(scoop, challengers):
            return asking(Kind.CHALLENGE, [scoop.seat, *challengers], challengers, scoop.seat)
    return None


def step(
    game: Wars, seat: int, move: WarsMove, questions: QuestionSource, earshot: Sequence[int] = ()
) -> Step[Wars] | Refusal:
    """`earshot` is the seats that share this one's phone."""
    if game.over:
        return refuse("game_over")
    if seat in game.gone:
        return refuse("not_your_seat")
    match game.stage, move:
        case _, Leave():
            return _leave(game, seat, questions)
        case Challenging(scoop), Challenge():
            return ending.challenge(game, scoop, seat, questions)
        case Challenging() as stage, Allow():
            return ending.allow_word(game, stage, seat)
        case Challenging(scoop, challengers) as stage, Pass() | TimeUp() | Skip() if (
            seat == scoop.seat or seat in challengers
        ):
            return ending.stand_down(game, stage, seat, questions)
        case Challenging(scoop), _:
            return refuse("under_challenge", word=scoop.word)
        case Scooping() as scoop, Challenge():
            return ending.challenge(game, scoop, seat, questions)
        case Scooping() as scoop, Out(word):
            return ending.fault(game, seat, word) or ending.enter(game, scoop, seat, word)
        case Scooping() as scoop, Pass() | Skip():
            return ending.enter(game, scoop, seat, "")
        case Scooping() as scoop, TimeUp():
            return ending.enter(game, scoop, seat, "", events.TimedOut(seat))
        case _, Out(word):
            return ending.fault(game, seat, word) or ending.go_out(game, seat, word)
        case _, Challenge():
            return refuse("nothing_to_challenge")
        case _, Allow():
            return disputes.allow(game, seat)
        case _, Object():
            return disputes.object_to(game, seat)
        case Answering() as stage, Consult() | HalfTime():
            return answering.consult(game, stage, seat)
        case Choosing(), _ if seat != game.roller:
            return refuse("not_your_choice", seat=game.roller)
        case Choosing(), Skip():
            return turns.roll(game, seat + 1, questions)
        case Choosing(), (Choose() | Pass() | TimeUp()) as choice:
            return turns.choose(game, choice, questions)
        case Answering() as stage, (Answer() | Agree() | Pass() | TimeUp() | Skip()) as reply:
            return answering.answer(game, stage, seat, reply, questions, earshot)
    return refuse("nothing_to_choose" if isinstance(move, Choose) else "no_question")


def _leave(game: Wars, seat: int, questions: QuestionSource) -> Step[Wars]:
    """The leaver's cards go under the pile, and a bot takes a seat that the game can't spare."""
    hands = tuple("" if place == seat else hand for place, hand in enumerate(game.hands))
    game = replace(game, hands=hands, pile=game.pile + game.hands[seat])
    if len(game.seated) > MIN_SEATS:
        game = replace(game, gone=(*game.gone, seat))
    else:
        away = tuple(other for other in game.away if other != seat)
        game = replace(game, bots=(*game.bots, seat), away=away)

    match game.stage:
        case Scooping(out) | Challenging(Scooping(out)) if out == seat:
            return turns.roll(game, game.roller, questions)
        case Scooping() as scoop:
            return ending.close_if_complete(game, _without(scoop, seat))
        case Challenging(scoop, challengers):
            return ending.stand_down(
                game, Challenging(_without(scoop, seat), challengers), seat, questions
            )
        case _ if seat in game.gone and seat == game.roller:
            return turns.roll(game, seat + 1, questions)
    if seat in game.gone and seat == game.partner:
        game = replace(game, partner=None)
    if isinstance(game.stage, Answering):
        return answering.close_if_complete(game, game.stage, questions)
    return Step(game)


def _without(scoop: Scooping, seat: int) -> Scooping:
    return replace(scoop, entries=tuple(entry for entry in scoop.entries if entry.seat != seat))
