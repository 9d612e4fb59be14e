"""Sentences about another player: "where did Jonah go?", "she's asleep, skip her"."""

import re
from itertools import pairwise, zip_longest

from wordline.dialog.actions import stopping
from wordline.dialog.commands import LONGEST, WORDINGS, Command, Verb
from wordline.dialog.understanding.reading import Chance, Reading, certain
from wordline.dialog.understanding.utterance import Utterance
from wordline.engine import clock
from wordline.language.intents import NONE
from wordline.language.text import tokens

_SKIPPING = frozenset(WORDINGS["skipping"])
_PASSING = _SKIPPING.union(WORDINGS["heard"]["passing"])
_SPEAKER = frozenset(WORDINGS["oneself"]) | {"i", "ill"}
_SOMEBODY_ELSE = frozenset(WORDINGS["somebody_else"])


def read(said: Utterance) -> Reading | None:
    """What the classifier would miss, as the rest of the sentence is about anything at all."""
    if said.context.table is None or said.obscene or len(said.text) > LONGEST:
        return None
    if said.playing and said.context.seated.table.in_company and _says_skip(said):
        return certain(skipped(said))._replace(chance=Chance.PROBABLE)
    opening = [word for word in said.without_fillers if word != "now"]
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
    if table is None:
        return ""
    for word, pair in zip_longest(words, map(" ".join, pairwise(words)), fillvalue=""):
        for name in (pair, pair.removesuffix("s"), word, word.removesuffix("s")):
            if name not in ("", "bot") and (seat := table.seat_named(name)) is not None:
                return table.seats[seat].name
    return ""


def are_mentioned(said: Utterance) -> bool:
    return bool(named(said)) or not _SOMEBODY_ELSE.isdisjoint(said.tokens)


def are_passed_over(said: Utterance) -> bool:
    """As in "skip her", but not in "I pass, she took my letters"."""
    is_said = not _PASSING.isdisjoint(said.tokens) and _SPEAKER.isdisjoint(said.tokens)
    return is_said and said.context.seated.table.in_company and are_mentioned(said)


def skipped(said: Utterance) -> Command:
    """A pass for somebody on this phone. Anybody else is skipped if they can be, or nudged."""
    context, name = said.context, named(said)
    table = context.seated.table
    if name in context.names or (context.turn and not name):
        return Command(Verb.PASS, who=name if said.shared else "")
    awaited = [table.name_of(line.id) for line in table.lines if clock.turn_of(table, line)]
    whom = name or (awaited[0] if len(awaited) == 1 else "")
    is_said = not _SKIPPING.isdisjoint(said.tokens) or _says_skip(said)
    is_meant = whom and is_said and stopping.can_spare_one(table)
    return Command(Verb.SKIP, whom) if is_meant else Command(Verb.NUDGE)
