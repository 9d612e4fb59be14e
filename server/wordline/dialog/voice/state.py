"""What is kept about a call: in the store when the caller speaks, in the URL when they don't."""

from typing import Literal, NamedTuple

from msgspec import Struct

from wordline.dialog.pending import Listening, Pending, Tries

LONGEST_CALL = 4 * 60 * 60  # Seconds. Twilio ends a call then.


class Call(Struct, frozen=True, omit_defaults=True):
    id: str
    phone: str
    started: float
    billed: int = 0  # Seconds already counted towards the day's caps.
    response: int = 0  # The number of the last response that changed anything.
    said: str = ""  # Its news and replies, for REPEAT and for knowing an echo.
    prompt_id: str = ""  # What was being asked when all this was stored.
    last_verb: str = ""  # Of the last command, if it was given alone.
    state: Pending = Listening()
    tries: Tries = Tries()
    ended: bool = False
    lease: str = ""  # For a call that we placed.


class Cursor(Struct, frozen=True, omit_defaults=True):
    """Rides in the signed action URL, so that a poll with nothing to do writes nothing."""

    response: int = 0
    key: str = ""  # What the caller was last prompted for.
    ask: str = ""  # The ask that it belonged to, if it was their turn.
    news: int = 0  # How much of the news log they have heard.
    spoke_at: int = 0
    news_at: int = 0
    silent_from: int = 0  # When we last stopped talking.
    lulls: int = 0  # How many have been filled.
    knows_star: bool = False
    unguessed: int = 0  # Other sides' questions heard since the caller last guessed at one.
    guessed: bool = False  # Rightly, at another side's question, which is still open.
    huddled: bool = False  # The response put the caller into a huddle.
    quiet: int = 0  # Gathers since anything was said by either side.
    warned: int = 0
    listens: int = 0
    unanswered: int = 0  # Gathers so far, in a call that we placed and nobody has picked up.
    faults: int = 0  # Apologies in a row.
    unplaced: int = 0  # Utterances in a row that made no sense.
    has_spoken: bool = False
    keyed: int = 0  # How sure it is that a caller who hasn't spoken plays by keypad.
    keys: str = ""  # Pressed so far, of an entry that spans two Gathers.
    hasty: bool = False  # The Gather is short enough to close between two keys.
    one_key: bool = False  # It closes on the first key.


class Input(NamedTuple):
    speech: str = ""
    confidence: float | None = None
    keys: str = ""
    finished: bool = False  # The keys ended with pound.


class Gather(NamedTuple):
    cursor: Cursor
    timeout: int
    listen: bool = True  # Speech costs money. The keypad is always free and always on.
    keys: Literal["one", "many"] = "many"
    cue: str = ""
    hints: tuple[str, ...] = ()


class Conference(NamedTuple):
    cursor: Cursor
    name: str
    seconds: int


class Response(NamedTuple):
    speech: str
    gather: Gather | None = None  # Without this or a conference, hang up.
    pace: int = 0
    reading: str = ""  # How the transcript was understood, for the operator's log.
    cap: str = ""  # The setting that ended the call, if one did.
    busy: bool = False  # Don't answer at all.
    conference: Conference | None = None
    fills_a_lull: bool = False  # It answers a poll that must write nothing, not even a count.
