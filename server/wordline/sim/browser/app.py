"""The page's routes. Phones and their logs live here, so a reload loses nothing."""

import secrets
import threading
from collections import Counter
from collections.abc import Callable
from typing import Annotated, Any

import flask
import msgspec
from werkzeug.exceptions import HTTPException

from wordline.sim.browser.guard import keep_local
from wordline.sim.call import Call, NoCallError
from wordline.sim.live import LivePhone
from wordline.sim.ring import Unreachable
from wordline.sim.stand_in import StandIn
from wordline.sim.twiml import MOST_CHARACTERS

MOST_PHONES = 8

Json = dict[str, Any]
Words = Annotated[str, msgspec.Meta(min_length=1, max_length=MOST_CHARACTERS)]


class Text(msgspec.Struct, tag="text"):
    body: Words


class Dial(msgspec.Struct, tag="dial"):
    pass


class Say(msgspec.Struct, tag="say"):
    words: Words
    confidence: Annotated[float, msgspec.Meta(ge=0, le=1)] | None = 0.9


class Press(msgspec.Struct, tag="press"):
    key: Annotated[str, msgspec.Meta(pattern=r"\A[0-9*#]\Z")]


class HangUp(msgspec.Struct, tag="hang-up"):
    pass


class Answer(msgspec.Struct, tag="answer"):
    pass


class Decline(msgspec.Struct, tag="decline"):
    pass


Action = Text | Dial | Say | Press | HangUp | Answer | Decline


class Progress(msgspec.Struct):
    """Where the page has got to with one phone."""

    seen: Annotated[int, msgspec.Meta(ge=0)] = 0
    prompting: bool = False
    answering: bool = False


_ACTION = msgspec.json.Decoder(Action)
_PROGRESS = msgspec.json.Decoder(list[Progress])  # By each phone's index.


def create_app(stand_in: StandIn, view: Callable[[str], Json]) -> flask.Flask:
    """`view` gives the table that a phone number sits at, with nothing sealed."""
    app = flask.Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = 64_000
    keep_local(app)
    run = secrets.token_hex(8)  # Tells a page left open that the demo has restarted.
    made: list[LivePhone] = []  # A removed phone stays on the bill, and its number isn't reused.
    phones: dict[int, LivePhone] = {}  # By index in `made`.
    changing = threading.Lock()

    def phone_at(index: int) -> LivePhone:
        return phones.get(index) or flask.abort(404, "There is no such phone.")

    @app.get("/")
    def page() -> flask.Response:
        return app.send_static_file("index.html")

    @app.post("/api/phones")
    def add_phone() -> Json:
        with changing:
            if len(phones) == MOST_PHONES:
                flask.abort(409, f"{MOST_PHONES} phones is the most that a table seats.")
            live = LivePhone(stand_in.phone(f"+1202555{101 + len(made):04}"))
            phones[len(made)] = live
            made.append(live)
        return {}

    @app.post("/api/phones/<int:index>")
    def act(index: int) -> Json:
        _perform(phone_at(index), _ACTION.decode(flask.request.get_data()))
        return {}

    @app.post("/api/phones/<int:index>/remove")
    def remove_phone(index: int) -> Json:
        with changing:
            live = phone_at(index)
            if len(phones) == 1:
                flask.abort(409, "The last phone can't be removed.")
            del phones[index]
        live.phone.unreachable = Unreachable.FAILED
        live.hang_up()
        return {}

    @app.post("/api/poll")
    def poll() -> Json:
        progress = dict(enumerate(_PROGRESS.decode(flask.request.get_data())))
        states = [
            _advance(live, progress.get(index, Progress()))
            | {"index": index, "table": view(live.phone.number)}
            for index, live in phones.copy().items()
        ]
        return {
            "run": run,
            "number": stand_in.number,
            "phones": states,
            "full": len(phones) == MOST_PHONES,
            "bill": _bill(made),
        }

    @app.errorhandler(msgspec.DecodeError)
    @app.errorhandler(UnicodeDecodeError)
    def malformed(error: Exception) -> tuple[Json, int]:
        return {"error": str(error)}, 400

    @app.errorhandler(NoCallError)
    def too_late(error: NoCallError) -> tuple[Json, int]:
        return {"error": str(error)}, 409

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> tuple[Json, int]:
        return {"error": error.description}, error.code or 500

    add_phone()
    add_phone()
    return app


def _perform(live: LivePhone, action: Action) -> None:
    match action:
        case Text(body):
            live.text(body)
        case Dial():
            live.dial()
        case Say(words, confidence):
            live.say(words, confidence)
        case Press(key):
            live.press(key)
        case HangUp():
            live.hang_up()
        case Answer():
            live.answer()
        case Decline():
            live.decline()


def _advance(live: LivePhone, progress: Progress) -> Json:
    live.tick(prompting=progress.prompting, answering=progress.answering)
    call = live.call
    return {
        "number": live.phone.number,
        "entries": [entry._asdict() for entry in live.log[progress.seen :]],
        "ringing": live.ringing,
        "call": call and _describe(call) | {"keys": live.keys},
    }


def _describe(call: Call) -> Json:
    gather, me = call.gather, call.participant
    conference = me and {
        "others": [other.leg.number for other in me.conference.participants if other is not me],
        "star_leaves": me.dial.hangup_on_star,
    }
    return {"listening": bool(gather and gather.speech), "conference": conference}


def _bill(phones: list[LivePhone]) -> Json:
    counts: Counter[str] = Counter()
    dollars: Counter[str] = Counter()
    for tally in (live.phone.tally for live in phones):
        dollars.update(tally.costs)
        counts.update(
            texts=tally.segments_in + tally.segments_out,
            minutes=tally.minutes,
            ringing=tally.minutes_out,
            conference=tally.conference_minutes,
            listening=tally.speech_gathers,
            speaking=tally.characters,
        )
    return {item: {"count": counts[item], "dollars": dollars[item]} for item in dollars}
