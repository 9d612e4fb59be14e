"""A texted question's clock, and whether a reply can be meant for it, go by when it arrived.

The sender only notes what it did in the number's mailbox. That is read when a clock runs out or an
answer looks wrong, so an ordinary move pays nothing for it.
"""

from msgspec.structs import replace

from wordline.dialog.records import Delivery, Records
from wordline.dialog.sms.compose import Text
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine.clock import DAY
from wordline.engine.table import Line, Table


def tracked(text: Text, view: Viewpoint) -> Text:
    """The text, marked with the turn that it asks for if a clock or other players can end that."""
    table, turn = view.table, view.turn
    if not (turn and text.prompt and table.lines[1:]):
        return text
    return replace(text, turn=turn.id) if table.timed or turn.ask.clock.late_answers else text


def with_fair_clocks(records: Records, table: Table, now: float) -> Table:
    """Give each texting line that is out of time whatever its question spent on the way."""
    for line in table.lines:
        timer = line.timer
        if timer and timer.ends <= now and not line.voice:
            delivery = records.delivery(line.id, line.prompted)
            began = now if _is_held_up(delivery, now) else delivery.arrives_at
            if began + timer.length > now:
                fair = replace(timer, ends=began + timer.length)
                table = table.with_line(replace(line, timer=fair))
    return table


def is_on_its_way(records: Records, line: Line, now: float) -> bool:
    """Whether the line can't yet have read what it is being asked."""
    if line.voice or not line.prompted:
        return False
    delivery = records.delivery(line.id, line.prompted)
    # A report can lag behind its text, so wait for one only if there is a question to mistake.
    return _is_held_up(delivery, now) or (line.left_unanswered and now < delivery.arrives_at)


def _is_held_up(delivery: Delivery, now: float) -> bool:
    return now < max(delivery.leaves_at, delivery.capped_at + DAY)
