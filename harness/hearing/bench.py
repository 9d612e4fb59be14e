"""Says each transcript on a call of its own, and judges by what the caller hears and the table."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import count, cycle
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from harness.players import axe_word
from wordline.games.axe import lexicon
from wordline.games.wars.state import Choosing, Scooping

TRANSCRIPTS = Path(__file__).with_name("transcripts")
# What a caller hears when a command is carried out, or named in a confirmation.
SIGNS = {
    "repeat": r"to repeat|^Tinder, for 6",
    "score": r"the score|You have 0",
    "hint": r"a hint|Hint:",
    "letters_left": r"the letters left|\d+ left:",
    "goodbye": r"(?i)goodbye",
    "pause": r"to pause|You're paused",
    "resume": r"to resume|Your (?:word\?|turn)",
    "pass": r"to pass|You pass",
    "undo": r"to undo|is taken back",
    "help": r"for help|or say pass",
    "challenge": r"(?:that|want|\d,|You) (?:to )?challenge",
    "axe_a_word": r"Axe-a-Word(?: against|[.?!])",
    "wordie_wars": r"Wordie Wars[!.?]",
    "proofer": "(?i)Proofer",
    "word_wright": "(?i)Word Wright",
    "thesaurus_rex": "(?i)Thesaurus Rex",
    "us_versus_them": r"(?i)Us (?:versus|vs\.) Them",
    "word_nerd": "(?i)Word Nerd",
}
UNCAPPED = {
    "wordline_daily_listens": 10**6,
    "wordline_daily_call_minutes": 10**6,
    "wordline_daily_segments": 10**6,
}

Row = dict[str, Any]


class Outcome(NamedTuple):
    measure: str
    met: bool
    account: str = ""


class Caller:
    """A fresh phone on a call, with the Confidence that its recogniser reports."""

    def __init__(self, rig: Any, number: str, confidence: Callable[[], float | None]) -> None:
        self.rig, self.confidence = rig, confidence
        rig.players.clear()
        self.player = rig.player("Ann", number)
        self.player.ring()

    def set_up(self, *said: str) -> "Caller":
        for speech in said:
            self.player.say(speech)
        return self

    def say(self, transcript: str) -> str:
        return str(self.player.say(transcript, self.confidence()))

    @property
    def words(self) -> list[str]:
        people = (seat for seat in self.player.view["seats"] if not seat["bot"])
        return [word for seat in people for word in seat.get("words", ())]

    def offered(self, word: str) -> bool:
        """Whether the word was played, or is named in a question that the caller can answer."""
        named = rf"(?:[Ww]as that|I heard|Do you want|\d,) {word}\b"
        return word in self.words or bool(re.search(named, self.player.call.heard))

    def put_wars_at(self, stage: Choosing | Scooping) -> "Caller":
        table = self.set_up("new wars bot relaxed").player.table
        game = replace(
            table.state, stage=stage, roller=0, partner=None, asked=table.state.asked + 99
        )
        self.rig.put(replace(table, state=game))
        self.player.listen()
        return self


class Bench:
    def __init__(self, rig: Any, confidence: Callable[[], float | None] = lambda: 0.9) -> None:
        self.rig, self.confidence = rig, confidence

    _numbers = (f"+1{area}555{line:04}" for area in count(202) for line in range(101, 10_000))

    def caller(self, *said: str) -> Caller:
        return Caller(self.rig, next(self._numbers), self.confidence).set_up(*said)

    def heard(self, rows: Iterable[Row]) -> Iterator[Outcome]:
        for row in rows:
            kind, want = row["kind"], row["want"]
            if kind in ("command", "menu"):
                met, reply = self._command(want, row["heard"])
                yield Outcome(kind, met, f"{want}: {row['heard'][:60]!r} -> {reply[:110]}")
            elif want in lexicon.needs():
                caller = self.caller("new axe solo")
                reply = caller.say(row["heard"])
                met = caller.offered(want)
                yield Outcome(kind, met, f"{want}: {row['heard'][:60]!r} -> {reply[:110]}")
                yield Outcome("all words", met)
                if caller.words and not met:
                    yield self._says_no(caller)

    def three_tries(self, rows: Iterable[Row], *, says_no: bool) -> Iterator[Outcome]:
        mode = "saying no" if says_no else "just retrying"
        for row in (row for row in rows if row["want"] in lexicon.needs()):
            caller, met, replies = self.caller("new axe bot"), False, []
            for number, transcript in enumerate(row["heard"], 1):
                if not (met or caller.player.call.ended):
                    replies += [transcript[:60], caller.say(transcript)]
                    met = caller.offered(row["want"])
                    if (
                        says_no
                        and not (met or caller.player.call.ended)
                        and (caller.words or "no" in caller.player.call.gather.cue)
                    ):
                        yield self._says_no(caller)
                account = f"{row['want']}: {replies}" if number > 1 else ""
                yield Outcome(f"by try {number}, {mode}", met, account)

    def talk(self, lines: Iterable[str]) -> Iterator[Outcome]:
        tables = cycle(["new axe bot", "new axe players Ann Bob", "new wars bot relaxed"])
        for line, table in ((line, next(tables)) for line in lines for _ in range(3)):
            caller = self.caller(table)
            before, reply = caller.player.table.state, caller.say(line)
            caller.player.listen()
            account = f"{table}: {line!r} -> {reply[:80]}"
            yield Outcome("talk makes no move", caller.player.table.state == before, account)
            yield Outcome("talk draws no comment", not reply, account)

    def gathers(self, table: str) -> float:
        """Speech Gathers used for each cleanly heard word, over a whole game."""
        caller, used = self.caller(table), 0
        while caller.player.view["phase"] == "playing" and (word := axe_word(caller.player)):
            before, speech = caller.player.call.speech_gathers, f"Play {word}."
            while word not in caller.words:
                caller.player.say(speech)
                speech = "Yes."
            used += caller.player.call.speech_gathers - before
        return used / len(caller.words)

    def _says_no(self, caller: Caller) -> Outcome:
        reply = caller.say("None." if "none" in caller.player.call.gather.cue else "No.")
        return Outcome("wrong word gone after no", not caller.words, reply)

    def _command(self, want: str, transcript: str) -> tuple[bool, str]:
        if want in ("yes", "no"):
            caller = self.caller("new axe players Ann Bob", "play tinder")
            reply = caller.say(transcript)
            return bool(caller.words) if want == "yes" else "then spell it" in reply, reply
        reply = self._caller_for(want).say(transcript)
        return bool(re.search(SIGNS[want], reply)), reply

    def _caller_for(self, want: str) -> Caller:
        """A caller at a point where the command or name makes sense."""
        match want:
            case "axe_a_word" | "wordie_wars":
                return self.caller()
            case "proofer" | "word_wright" | "thesaurus_rex" | "us_versus_them" | "word_nerd":
                return self.caller().put_wars_at(Choosing())
            case "challenge":
                return self.caller().put_wars_at(Scooping(1, "planet"))
            case "resume":
                return self.caller("new axe solo", "pause")
            case "undo" | "repeat":
                return self.caller("new axe solo", "play tinder")
            case _:
                return self.caller("new axe solo")


def rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def outcomes(bench: Bench, folder: Path) -> Iterator[Outcome]:
    yield from bench.heard(rows(folder / "heard.jsonl"))
    for says_no in (True, False):
        yield from bench.three_tries(rows(folder / "three-tries.jsonl"), says_no=says_no)
    if (folder / "talk.txt").exists():
        yield from bench.talk((folder / "talk.txt").read_text().splitlines())


def shares(found: Iterable[Outcome]) -> dict[str, tuple[int, int]]:
    """For each measure, how many met it, and out of how many."""
    met = defaultdict(list)
    for outcome in found:
        met[outcome.measure].append(outcome.met)
    return {measure: (sum(each), len(each)) for measure, each in sorted(met.items())}
