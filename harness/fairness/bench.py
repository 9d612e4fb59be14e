"""Give each answer at a Wordie Wars table, by text or on a call, and see whether it counts."""

from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from harness.positions import arrange
from harness.rig import Rig
from wordline.decks.deck import built_in
from wordline.decks.question import Category
from wordline.games.wars import answering, events

ROUNDS = sorted(Path(__file__).parent.glob("round-*.txt"))
_CASES_A_TABLE = 10  # Too few to reach any limit on texts or calls.


class Case(NamedTuple):
    card: str
    channel: str
    points: int  # More than one only for a list, all of whose right members must count.
    answer: str


class Result(NamedTuple):
    case: Case
    counted: bool
    read_back: bool
    replies: list[str]


def cases(path):
    rows = (line.split(maxsplit=3) for line in path.read_text().splitlines() if line[0] != "#")
    return [Case(card, channel, int(points), answer) for card, channel, points, answer in rows]


def run(redis_url, cases):
    questions = {each.id: each for cards in built_in().questions.values() for each in cards}
    for start in range(0, len(cases), _CASES_A_TABLE):
        with Rig(redis_url) as rig:
            players = rig.table_of("WARS", "Ann", "Ben", "Cleo")
            for case in cases[start : start + _CASES_A_TABLE]:
                yield _try(rig, players, questions[case.card], case)


def _try(rig, players, question, case):
    roller, *rivals = players
    on_call = case.channel == "call"
    rig.advance(20)
    if on_call:
        roller.ring()
    arrange(rig, roller, question, partner=None, hands=("",) * len(players))
    if on_call:
        roller.listen()

    verdicts, answer = [], answering.answer

    def watched(*arguments):
        step = answer(*arguments)
        for event in getattr(step, "events", ()):
            if isinstance(event, events.Answered):
                verdicts.append(event.verdict)
            elif isinstance(event, events.Contested):
                verdicts.append(event.verdicts.get(0))
        return step

    give = roller.say if on_call else roller.text
    with patch.object(answering, "answer", watched):
        replies = [give(case.answer)]
        read_back = replies[0].lower().endswith("yes or no?")
        if read_back:
            replies.append(give("yes"))
        if question.category is Category.VERSUS:
            for rival in rivals:
                rival.text("PASS")
    if on_call:
        roller.hang_up()
    verdict = verdicts[0] if verdicts else None
    counted = bool(verdict and verdict.right and (case.points == 1 or verdict.score == case.points))
    return Result(case, counted, read_back, replies)
