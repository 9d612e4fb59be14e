"""A tiny TwiML server whose replies each test writes, behind the SDK's own signature check."""

from html import escape

import flask
import pytest
from twilio.base.exceptions import TwilioRestException
from twilio.request_validator import RequestValidator
from twilio.rest import Client

from wordline.sim import StandIn, over_wsgi

SID, TOKEN, NUMBER, URL = "AC" + "0" * 32, "token", "+12025550199", "https://game.example"


class Clock:
    def __init__(self):
        self.now = 1_800_000_000.0

    def __call__(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


class Toy:
    """`pages[path]` is the inside of a <Response>, a Flask reply, or a function of the form."""

    def __init__(self):
        self.pages = {}
        self.requests = []
        self.app = flask.Flask(__name__)
        self.app.post("/<path:_>")(self.answer)

    def answer(self, _):
        request = flask.request
        url = URL + request.path + ("?" + request.query_string.decode()).rstrip("?")
        if not RequestValidator(TOKEN).validate(
            url, request.form, request.headers["X-Twilio-Signature"]
        ):
            flask.abort(403)
        self.requests.append((request.path, request.form.to_dict(), dict(request.headers)))
        page = self.pages.get(request.path, "")
        page = page(request.form) if callable(page) else page
        if isinstance(page, str):
            return f"<Response>{page}</Response>", {"Content-Type": "text/xml"}
        return page

    def forms(self, path):
        return [form for at, form, _ in self.requests if at == path]

    @staticmethod
    def prompt(text, kinds="dtmf speech", extra='timeout="15"'):
        say = f'<Say voice="Polly.Joanna-Neural">{escape(text)}</Say>'
        gather = f'<Gather input="{kinds}" action="/turn" actionOnEmptyResult="true" {extra}/>'
        return (say if text else "") + gather

    def parrot(self):
        """Repeat what is texted, said or keyed. "wait" polls the keypad until a key comes."""
        polling = False

        def turn(form):
            nonlocal polling
            said, keys = form.get("SpeechResult"), form.get("Digits")
            if said == "bye":
                return '<Say voice="man">Goodbye.</Say>'
            if said == "wait" or (polling and not keys):
                polling = True
                return self.prompt("", "dtmf", 'timeout="2" numDigits="1"')
            if polling:
                polling = False
                return self.prompt("Listening.")
            return self.prompt(f"Heard {said}." if said else f"Keyed {keys}." if keys else "Hello?")

        self.pages |= {
            "/voice": lambda form: self.prompt("Welcome to the toy."),
            "/turn": turn,
            "/sms": lambda form: f"<Message>Got {escape(form['Body'])}</Message>",
        }


@pytest.fixture
def time():
    return Clock()


@pytest.fixture
def toy():
    return Toy()


@pytest.fixture
def twilio(toy, time):
    deliver = over_wsgi(toy.app)
    return StandIn(SID, TOKEN, NUMBER, URL, deliver=deliver, clock=time, sleep=time.sleep)


@pytest.fixture
def ann(twilio):
    return twilio.phone("+12025550101")


@pytest.fixture
def bob(twilio):
    return twilio.phone("+12025550102")


@pytest.fixture
def wait(twilio, time):
    """Let seconds pass, and Twilio do each thing at its time."""

    def wait(seconds=0):
        end = time() + seconds
        while twilio.agenda.next_at <= end:
            time.now = max(time(), twilio.agenda.next_at)
            twilio.agenda.run_due()
        time.now = end

    return wait


@pytest.fixture
def refusal():
    def refusal(action, **arguments):
        with pytest.raises(TwilioRestException) as caught:
            action(**arguments)
        return caught.value.status, caught.value.code

    return refusal


@pytest.fixture
def ring_ann(twilio, sdk, ann, wait):
    def ring_ann():
        sdk.calls.create(to=ann.number, from_=twilio.number, url=URL + "/voice")
        wait()

    return ring_ann


@pytest.fixture
def sdk(twilio, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with twilio.rest_api() as origin:
        client = Client(SID, TOKEN, environment={"unset": "region and edge"})
        client.api.base_url = client.messaging.base_url = client.trusthub.base_url = origin
        yield client
