"""An open question: suggestions, answers and sealed entries, until it is marked."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from wordline.decks.judges import handed_in, judge, looks_like_answer
from wordline.decks.question import Form, Question
from wordline.decks.source import QuestionSource
from wordline.engine.game import Event, Pass, Refusal, Skip, Step, TimeUp, refuse
from wordline.games.wars import events, turns
from wordline.games.wars.state import Agree, Answer, Answering, Closed, Dispute, Entry, Wars

Reply = Answer | Agree | Pass | TimeUp | Skip
_REPLACED_KEPT = 3


def entrants(game: Wars, stage: Answering) -> list[int]:
    """The seats that answer, round the table from the roller, so that a roll call rotates."""
    rivals = [seat for seat in game.seated if seat not in game.team] if stage.contest else []
    return [game.roller, *sorted(rivals, key=lambda seat: seat < game.roller)]


def awaited(game: Wars, stage: Answering) -> list[int]:
    return [seat for seat in entrants(game, stage) if stage.entry(seat) is None]


def may_answer(game: Wars, stage: Answering, seat: int) -> bool:
    """Whether the seat may answer or suggest, for the first time or in place of the last."""
    if seat == game.partner:
        return stage.entry(game.roller) is None
    return seat in entrants(game, stage)


def consult(game: Wars, stage: Answering, seat: int) -> Step[Wars] | Refusal:
    if seat != game.roller or not game.bot_is_holding_back:
        return refuse("nobody_to_ask")
    return Step(replace(game, stage=replace(stage, consulted=True)))


def answer(
    game: Wars,
    stage: Answering,
    seat: int,
    move: Reply,
    questions: QuestionSource,
    earshot: Sequence[int],
) -> Step[Wars] | Refusal:
    if not may_answer(game, stage, seat):
        reason = "already_answered" if stage.contest else "not_your_question"
        return refuse(reason, seat=game.roller)
    entry = _entry(game, stage, seat, move)
    if isinstance(entry, Refusal):
        return entry
    timed_out = isinstance(move, TimeUp)
    if seat == game.partner:
        kept = tuple(stage.suggestions[:_REPLACED_KEPT])
        told = events.TimedOut(seat) if timed_out else events.Suggested(game.team, entry.answer)
        return Step(replace(game, stage=replace(stage, suggestion=entry, replaced=kept)), (told,))
    if not stage.contest:
        return _mark(game, stage, entry, questions, timed_out=timed_out)
    earlier = stage.entry(seat)
    entry, repeats = _without_repeats(game, stage, entry, earshot)
    if earlier and not entry.answer:
        return refuse("entry_stands", answer=earlier.answer)
    stage = replace(stage, entries=(*(e for e in stage.entries if e.seat != seat), entry))
    sealed = events.Sealed(seat, entry.answer, earlier.answer if earlier else "", repeats)
    news = events.TimedOut(seat) if timed_out else sealed
    return close_if_complete(replace(game, stage=stage), stage, questions, news)


def close_if_complete(
    game: Wars, stage: Answering, questions: QuestionSource, *news: Event
) -> Step[Wars]:
    """Unseal an Us vs. Them once nobody's answer is wanted."""
    if awaited(game, stage):
        return Step(game, news)
    verdicts = {
        entry.seat: judge(stage.question, entry.answer, spoken=entry.spoken)
        for entry in stage.entries
        if entry.answer and entry.seat not in game.gone
    }
    scores = {seat: verdict.score for seat, verdict in verdicts.items() if verdict.right}
    winners = tuple(sorted(seat for seat in scores if scores[seat] == max(scores.values())))
    if winners == (game.roller,):
        takers = turns.takers(game.team)
    else:
        takers = tuple(s for w in winners for s in (game.team if w == game.roller else (w,)))
    contested = events.Contested(game.team, stage.question, verdicts, winners)
    game, drew = turns.draw(_closed(game, stage), takers)
    return turns.roll(game, game.roller + 1, questions, *news, contested, *drew)


def _entry(game: Wars, stage: Answering, seat: int, move: Reply) -> Entry | Refusal:
    """What a reply hands in. Of an answer, only what the judge read is kept or passed on."""
    question, offered = stage.question, stage.suggestions if seat == game.roller else []
    match move:
        case Answer(text, spoken) if looks_like_answer(question, text):
            return Entry(seat, handed_in(question, text, spoken=spoken), spoken)
        case Answer():
            return refuse("not_an_answer", form=question.form)
        case Agree(named) if named:
            offered = [each for each in offered if each.answer == named]
        case Agree() | TimeUp():
            offered = [each for each in offered if each == stage.suggestion]
        case _:
            offered = []
    if offered:
        return replace(offered[0], seat=seat)
    return refuse("nothing_to_agree") if isinstance(move, Agree) else Entry(seat)


def _without_repeats(
    game: Wars, stage: Answering, entry: Entry, earshot: Sequence[int]
) -> tuple[Entry, tuple[str, ...]]:
    """The entry less what other sides on its phone have said aloud, and what was taken out."""
    own_side = game.team if entry.seat == game.roller else (entry.seat,)
    spoken = (*stage.entries, *stage.suggestions)
    others = [each for each in spoken if each.seat in earshot and each.seat not in own_side]
    said = {item for other in others for item in _items(stage.question, other.answer)}
    own = list(_items(stage.question, entry.answer)) if said else []
    if repeats := tuple(item for item in own if item in said):
        return replace(entry, answer=", ".join(item for item in own if item not in said)), repeats
    return entry, ()


def _items(question: Question, answer: str) -> Iterator[str]:
    """What an entry could score with: itself, or each member of a list, however many words long."""
    if question.form is not Form.LIST:
        yield from filter(None, [answer])
        return
    run: list[str] = []
    for word in judge(question, answer).shown.split():
        run.append(word)
        if (verdict := judge(question, " ".join(run))).right and verdict.shown == " ".join(run):
            yield verdict.shown
            run = []


def _mark(
    game: Wars, stage: Answering, entry: Entry, questions: QuestionSource, *, timed_out: bool
) -> Step[Wars]:
    question, team = stage.question, game.team
    verdict = judge(question, entry.answer, spoken=entry.spoken) if entry.answer else None
    right = verdict is not None and verdict.right
    dispute = None
    if game.has_person(team):  # A bots' turn takes no time, so it ends no dispute.
        if verdict and not right and game.has_person(set(game.present) - set(team)):
            dispute = Dispute(team, verdict.shown, raised=verdict.near)
        game = replace(_closed(game, stage), dispute=dispute)
    suggested = any(each.answer == entry.answer for each in stage.suggestions)
    news: list[Event] = [
        events.Answered(team, question, verdict, timed_out, dispute is not None, suggested)
    ]
    if dispute and dispute.raised:
        news.append(events.Disputed(team, dispute.answer, question, objected=False))
    game, drew = turns.draw(game, turns.takers(team) if right else ())
    return turns.roll(game, game.roller + 1, questions, *news, *drew)


def _closed(game: Wars, stage: Answering) -> Wars:
    """The game once people have finished with a question."""
    last = Closed(stage.question, game.partner if stage.suggestions else None)
    missed = {seat: game.missed.get(seat, 0) + 1 for seat in game.away}
    return replace(game, last=last, missed=missed, dispute=None)
