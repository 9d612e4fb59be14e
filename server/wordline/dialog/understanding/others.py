"""Sentences about another player: "where did Jonah go?", "she's asleep, skip her"."""

from wordline.dialog.actions import stopping
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.understanding.utterance import Utterance
from wordline.engine import clock

_SKIPPING = frozenset(WORDINGS["skipping"])
_SOMEBODY_ELSE = frozenset(WORDINGS["somebody_else"])
_LONGEST_NAME = 2  # Words.


def named(said: Utterance) -> str:
    """The first seat that the sentence names."""
    table, words = said.context.table, said.tokens
    runs = (
        " ".join(words[start : start + size])
        for start in range(len(words))
        for size in range(_LONGEST_NAME, 0, -1)
    )
    stems = (stem for run in runs for stem in (run, run.removesuffix("s")))
    for stem in stems if table else ():
        if table and stem not in ("", "bot") and (seat := table.seat_named(stem)) is not None:
            return table.seats[seat].name
    return ""


def are_mentioned(said: Utterance) -> bool:
    return bool(named(said)) or not _SOMEBODY_ELSE.isdisjoint(said.tokens)


def are_asked_after(said: Utterance) -> bool:
    is_a_question = said.tokens[2:] and said.tokens[0] in WORDINGS["opening_a_question"]
    return bool(is_a_question and not said.spoken and named(said))


def skipped(said: Utterance) -> Command:
    """A pass for somebody on this phone. Anybody else is skipped if they can be, or nudged."""
    context, name = said.context, named(said)
    table = context.seated.table
    if name in context.names or (context.turn and not name):
        return Command(Verb.PASS, who=name if said.shared else "")
    awaited = [table.name_of(line.id) for line in table.lines if clock.turn_of(table, line)]
    whom = name or (awaited[0] if len(awaited) == 1 else "")
    is_meant = whom and not _SKIPPING.isdisjoint(said.tokens) and stopping.can_spare_one(table)
    return Command(Verb.SKIP, whom) if is_meant else Command(Verb.NUDGE)
