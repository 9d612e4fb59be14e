"""Sentences about another player: "where did Jonah go?", "she's asleep, skip her"."""

import re

from wordline.dialog.actions import stopping
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.understanding.reading import Chance, Reading, certain
from wordline.dialog.understanding.utterance import Utterance
from wordline.engine import clock
from wordline.language.intents import NONE
from wordline.language.text import tokens

_SKIPPING = frozenset(WORDINGS["skipping"])
_SOMEBODY_ELSE = frozenset(WORDINGS["somebody_else"])
_LONGEST_NAME = 2  # Words.


def read(said: Utterance) -> Reading | None:
    """What the classifier would miss, as the rest of the sentence is about anything at all."""
    if said.context.table is None or said.obscene:
        return None
    if said.playing and said.context.seated.table.in_company and _says_skip(said):
        return certain(skipped(said))._replace(chance=Chance.PROBABLE)
    opening = said.without_fillers[said.without_fillers[:1] == ["now"] :]
    is_a_question = opening[2:] and opening[0] in WORDINGS["opening_a_question"]
    is_for_us = not (said.spoken and said.shared) and said.intent[0] == NONE
    return certain(Command(Verb.STATUS)) if is_a_question and is_for_us and named(said) else None


def _says_skip(said: Utterance) -> bool:
    somebody = "|".join(filter(None, (" ".join(tokens(named(said))), *_SOMEBODY_ELSE)))
    ways = "|".join(WORDINGS["skipping_somebody"]).replace("SOMEBODY", f"(?:{somebody})")
    is_denied = not set(said.tokens).isdisjoint(WORDINGS["not_skipping"])
    return not is_denied and re.search(rf"\b(?:{ways})\b", " ".join(said.tokens)) is not None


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
