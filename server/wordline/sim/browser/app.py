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
from wordline.sim.live import LivePhone, NoCallError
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


class Progress(msgspec.Struct):
    """Where the page has got to with one phone."""

    seen: Annotated[int, msgspec.Meta(ge=0)] = 0
    prompting: bool = False
    answering: bool = False


_ACTION = msgspec.json.Decoder(Text | Dial | Say | Press | HangUp)
_PROGRESS = msgspec.json.Decoder(list[Progress])


def create_app(stand_in: StandIn, view: Callable[[str], Json]) -> flask.Flask:
    """`view` gives the table that a phone number sits at, with nothing sealed."""
    app = flask.Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = 64_000
    keep_local(app)
    run = secrets.token_hex(8)  # Tells a page left open that the demo has restarted.
    phones: list[LivePhone] = []
    adding = threading.Lock()

    @app.get("/")
    def page() -> flask.Response:
        return app.send_static_file("index.html")

    @app.post("/api/phones")
    def add_phone() -> Json:
        with adding:
            if len(phones) == MOST_PHONES:
                flask.abort(409, f"{MOST_PHONES} phones is the most that a table seats.")
            phones.append(LivePhone(stand_in.phone(f"+1202555010{len(phones) + 1}")))
        return {}

    @app.post("/api/phones/<int:index>")
    def act(index: int) -> Json:
        if index >= len(phones):
            flask.abort(404, "There is no such phone.")
        _perform(phones[index], _ACTION.decode(flask.request.get_data()))
        return {}

    @app.post("/api/poll")
    def poll() -> Json:
        progress = dict(enumerate(_PROGRESS.decode(flask.request.get_data())))
        states = [
            _advance(live, progress.get(index, Progress())) | {"table": view(live.phone.number)}
            for index, live in enumerate(phones)
        ]
        return {
            "run": run,
            "number": stand_in.number,
            "phones": states,
            "full": len(phones) == MOST_PHONES,
            "bill": _bill(phones),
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


def _perform(live: LivePhone, action: Text | Dial | Say | Press | HangUp) -> None:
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


def _advance(live: LivePhone, progress: Progress) -> Json:
    live.tick(prompting=progress.prompting, answering=progress.answering)
    gather = live.gather
    return {
        "number": live.phone.number,
        "entries": [entry._asdict() for entry in live.log[progress.seen :]],
        "call": gather and {"listening": gather.speech, "keys": live.keys},
    }


def _bill(phones: list[LivePhone]) -> Json:
    counts: Counter[str] = Counter()
    dollars: Counter[str] = Counter()
    for tally in (live.phone.tally for live in phones):
        dollars.update(tally.costs)
        counts.update(
            texts=tally.segments_in + tally.segments_out,
            minutes=tally.minutes,
            listening=tally.speech_gathers,
            speaking=tally.characters,
        )
    return {item: {"count": counts[item], "dollars": dollars[item]} for item in dollars}
