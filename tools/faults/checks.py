"""What must hold after a run. Each check yields its breaches, and adds to the figures."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from harness.processes import ACCOUNT
from tools.faults.journal import Commit
from tools.faults.network import Network
from wordline.dialog.sms.compose import Text
from wordline.engine import clock
from wordline.engine.table import Table
from wordline.games.wars.state import Wars
from wordline.store.transaction import Store
from wordline.telephony.rest import TIMEOUT_SECONDS

Figures = dict[str, float]

LATEST_DEADLINE = 10  # Seconds with the store up. Its reload takes longer as a run goes on.
_OPENING = 30  # Characters of a text's news. A merge may cut it short, but only from the end.
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")


def moves(commits: Sequence[Commit], network: Network, figures: Figures) -> Iterator[str]:
    """Every input was applied at most once, and every acknowledged text at least once."""
    applied = Counter(commit.receipt for commit in commits if commit.receipt)
    figures["texts acknowledged"] = len(network.acknowledged)
    figures["turns of calls applied"] = sum(id.startswith("CA") for id in applied)
    yield from (f"{id} was applied {count} times" for id, count in applied.items() if count > 1)
    for sid in network.acknowledged - applied.keys():
        yield f"{sid} was acknowledged and never applied"
    for before, after, _ in _changes(commits):
        if not before.state or after.revision > before.revision or after.state == before.state:
            continue
        if cause := _without_a_move(before, after):
            figures[f"changes with no move: {cause}"] += 1
        else:
            yield f"{after.game.id} table {after.id} changed, and is still at move {after.revision}"


def _without_a_move(before: Table, after: Table) -> str:
    """Which of the two changes that aren't moves this is, if it is exactly one of them."""
    game = before.state
    if after.revision < before.revision:
        return ""
    if after.state == before.game.after_absence(game):
        return "a round of passes begun again, as somebody went or came back"
    last = isinstance(game, Wars) and game.last
    if last and after.state == replace(game, last=replace(last, adviser=None)):
        return "a correction refused as late"
    return ""


def deadlines(
    commits: Sequence[Commit], outages: Sequence[tuple[float, float]], now: float, figures: Figures
) -> Iterator[str]:
    """No game moves by itself but for a deadline, which then never falls again."""
    fired: set[tuple[str, str, float]] = set()
    lateness = [0.0]
    for before, after, commit in _changes(commits):
        gone = _deadlines(before) - _deadlines(after)
        fell = {(table, line, due) for table, line, due in gone if due <= commit.at + 0.002}
        if not (commit.receipt or commit.by_call):
            if after.state != before.state and not fell:
                yield f"table {after.id} moved on with no deadline due"
            figures["deadlines fired by a worker"] += len(fell)
        lateness += [_time_up(due, commit.at, outages) for _, _, due in fell]
        fired |= fell
        if _deadlines(after) & fired:
            yield f"table {after.id} has a deadline back that has already fired"
    figures["deadlines fired"] = len(fired)
    figures["latest deadline with the store up, s"] = round(max(lateness), 2)
    figures["longest outage, s"] = round(max((end - start for start, end in outages), default=0), 2)
    if max(lateness) > LATEST_DEADLINE:
        yield f"a deadline fired {max(lateness):.0f} s late"
    for table in {table.id: table for commit in commits for table in commit.tables}.values():
        if any(due < now for *_, due in _deadlines(table)):
            yield f"table {table.id} has a deadline that never fired"


def _time_up(since: float, until: float, outages: Sequence[tuple[float, float]]) -> float:
    """The seconds between two moments for which there was a store."""
    down = sum(max(min(end, until) - max(start, since), 0) for start, end in outages)
    return until - since - down


def slow_texts(commits: Sequence[Commit], network: Network, figures: Figures) -> Iterator[str]:
    """A question whose delivery was reported in time had its whole clock from then."""
    for before, after, commit in _changes(commits):
        for line in before.lines:
            report, now = network.reports.get((line.id, line.prompted)), after.find_line(line.id)
            if (
                not (report and now and line.timer)
                or line.voice
                or report.taken_at > line.timer.ends
            ):
                continue
            if now.timer and now.prompted == line.prompted and now.timer.ends > line.timer.ends:
                figures["clocks that waited for a slow text"] += 1
            elif (
                now.missed > line.missed and commit.at < report.posted_at + line.timer.length - 0.1
            ):
                yield f"{line.id} lost turn {line.prompted} too soon after its text came"


def calls(network: Network) -> Iterator[str]:
    """No failure ended a call, and every URL that we gave Twilio asked for retries."""
    webhooks = network.stand_in.webhooks
    yield from network.breaches
    yield from (f"Twilio gave up on {alert.url}, with {alert.status}" for alert in webhooks.alerts)
    for path in webhooks.unretried - {"/sms", "/voice", "/voice/status"}:  # The stand-in's own.
        yield f"{path} has no retries"


def texts(
    commits: Sequence[Commit], network: Network, logs: Iterable[Path], figures: Figures, *, but: str
) -> Iterator[str]:
    """Each phone has its latest text last, and nothing twice that was known to have gone."""
    timeouts = list(_timeouts(logs))
    figures["sends that timed out"] = len(timeouts)
    posted: defaultdict[str, list[Text]] = defaultdict(list)
    for commit in commits:
        for number, text in commit.texts:
            posted[number].append(text)
    posted.pop(but, None)
    for number, owed in posted.items():
        inbox = [message.body for message in network.stand_in.phone(number).inbox]
        figures["texts delivered"] += len(inbox)
        latest = owed[-1]
        wanted = latest.news[:_OPENING], "" if latest.stale_at else latest.prompt
        if not (inbox and all(part in inbox[-1] for part in wanted)):
            yield f"{number} ends with {inbox[-1:]}, not with {latest.body!r}"
        gave_up = [at for ending, at in timeouts if number.endswith(ending)]
        known = [
            message.body
            for place, message in enumerate(network.sent[number])
            if place not in network.unknown[number]
            and not any(abs(message.at - at) < TIMEOUT_SECONDS for at in gave_up)
        ]
        figures["phones told something twice, after an unknown outcome"] += any(
            _doubled(owed, inbox)
        )
        if sentence := next(_doubled(owed, known), None):
            yield f"{number} was told {sentence!r} again, after a send that was known to have gone"
    for number in network.stand_in.loop_guard_trips:
        yield f"{number} tripped the loop guard"


def keys(store: Store, figures: Figures) -> Iterator[str]:
    names = store.redis.keys()
    figures["keys"] = len(names)
    for name, lifetime in zip(names, store.ask(*(("TTL", name) for name in names)), strict=True):
        if lifetime == -1:
            yield f"{name.decode()} never expires"


def logs(files: Iterable[Path]) -> Iterator[str]:
    """JSON, with no traceback, no whole number and no token."""
    for file in files:
        for line in file.read_text().splitlines():
            try:
                sound = "trace" not in json.loads(line)
            except ValueError:
                sound = False
            if not sound or ACCOUNT["TWILIO_AUTH_TOKEN"] in line or re.search(r"\+1\d{10}", line):
                yield f"{file.name} has {line[-600:]}"


def _timeouts(logs: Iterable[Path]) -> Iterator[tuple[str, float]]:
    """A number's last digits and when a send to it timed out, as can any on a busy machine."""
    for file in logs:
        for line in file.read_text().splitlines():
            if '"error": "ReadTimeoutError"' in line:
                entry = json.loads(line)
                yield entry["phone"][-4:], datetime.fromisoformat(entry["time"]).timestamp()


def _changes(commits: Iterable[Commit]) -> Iterator[tuple[Table, Table, Commit]]:
    tables: dict[str, Table] = {}
    for commit in commits:
        for table in commit.tables:
            if table.id in tables:
                yield tables[table.id], table, commit
            tables[table.id] = table


def _deadlines(table: Table) -> set[tuple[str, str, float]]:
    return {(table.id, line.id, due) for line in table.lines if (due := clock.deadline(line))}


def _doubled(owed: Sequence[Text], inbox: Sequence[str]) -> Iterator[str]:
    """The sentences that arrived more often than they were written. Merging only drops them."""
    parts = [part for text in owed for part in (text.greeting, text.news, text.prompt)]
    written, arrived = "\n".join(parts), "\n".join(inbox)
    for sentence in {sentence for part in parts for sentence in _SENTENCE_END.split(part)}:
        if " " in sentence and arrived.count(sentence) > written.count(sentence):
            yield sentence
