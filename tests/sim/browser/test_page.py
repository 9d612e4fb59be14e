"""The page in real Chromium, against the toy server."""

import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from wordline.sim.browser import create_app

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")

NO_SPEECH = """
for (const name of ["speechSynthesis", "SpeechRecognition", "webkitSpeechRecognition"])
  Object.defineProperty(window, name, { value: undefined, configurable: true });
"""
FAKE_SPEECH = """
window.utterances = [];
Object.defineProperty(window, "speechSynthesis", {
  value: { speak: (utterance) => utterances.push(utterance), cancel() {} },
});
window.SpeechRecognition = class {
  start() { window.ear = this; }
  abort() { window.ear = null; }
};
window.talk = (transcript) => ear.onresult({
  results: [Object.assign([{ transcript, confidence: 0.75 }], { isFinal: true })],
});
"""
MARKUP = "<img src=x onerror=alert(1)>"
SEAT = {"name": MARKUP, "bot": False, "away": False}
TABLE = {"phase": "playing", "code": None, "waiting_for": [MARKUP], "winners": []}
AXE = TABLE | {
    "game": "axe",
    "left": "bcghklmnpqstvwxyz",
    "initial": None,
    "seats": [SEAT | {"score": 5, "words": ["fjord"]}],
}
WARS = TABLE | {
    "game": "wars",
    "stage": "answer",
    "roller": MARKUP,
    "partner": None,
    "category_die": "Proofer",
    "partner_die": 4,
    "question": {"id": "q", "category": "Proofer", "text": MARKUP},
    "out": None,
    "timer": {"left": 41.2, "total": 60},
    "seats": [SEAT | {"cards": "aek"}],
}


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=flags)


@pytest.fixture
def tables():
    return {}


@pytest.fixture
def visit(browser, twilio, toy, tables):
    """Opens the page, and fails the test on any script error or request to another origin."""
    toy.parrot()
    app = create_app(
        twilio, lambda number: {"phone": number, "game": None} | tables.get(number, {})
    )
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    origin = f"http://127.0.0.1:{server.port}/"
    page = browser.new_page(reduced_motion="reduce")
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith(origin) or faults.append(request))

    def visit(script=NO_SPEECH):
        page.add_init_script(script)
        page.goto(origin)
        return page, page.get_by_role("region", name="Phone 1")

    yield visit
    page.close()
    server.shutdown()
    assert faults == []


def enter(phone, words):
    phone.get_by_role("textbox").fill(words)
    phone.get_by_role("textbox").press("Enter")


def test_texts_stay_text_and_survive_a_reload(visit):
    page, phone = visit()
    phone.get_by_role("button", name="NEW AXE SOLO").click()
    enter(phone, MARKUP)
    thread = ["NEW AXE SOLO", "Got NEW AXE SOLO", MARKUP, f"Got {MARKUP}"]
    expect(phone.locator(".entry p")).to_have_text(thread)
    page.reload()
    expect(phone.locator(".entry p")).to_have_text(thread)
    expect(phone.locator(".entry small")).to_have_text(["1 segment"] * 4)
    expect(page.locator("#total")).to_have_text("$0.04")


def test_a_call_without_speech_is_captioned_typed_and_keyed(visit, toy, time):
    _, phone = visit()
    caption = phone.locator(".prompt p").last
    phone.get_by_role("button", name="Call").click()
    expect(caption).to_have_text("Welcome to the toy.")
    expect(phone.get_by_role("button", name="Microphone")).to_be_hidden()
    time.sleep(20)
    expect(caption).to_have_text("Hello?")
    enter(phone, "wait")
    expect(phone.locator(".status")).to_contain_text("Waiting")
    enter(phone, "fjord")
    expect(caption).to_have_text("Heard fjord.")
    for key in ["4", "2", "Pound"]:
        phone.get_by_role("button", name=key).press("Enter")
    expect(caption).to_have_text("Keyed 42.")
    phone.get_by_role("button", name="Hang up").click()
    expect(phone.get_by_role("log")).to_contain_text("Call ended")
    assert len(toy.forms("/voice/status")) == 1


def test_a_call_with_speech_talks_and_then_listens(visit, toy):
    page, phone = visit(FAKE_SPEECH)
    phone.get_by_role("button", name="Call").click()
    phone.get_by_role("button", name="Microphone").click()
    page.evaluate("utterances[0].onend()")
    page.evaluate("talk('fjord')")
    expect(phone.get_by_role("log")).to_contain_text("Heard fjord.")
    assert page.evaluate("utterances.map((u) => u.text)") == ["Welcome to the toy.", "Heard fjord."]
    assert page.evaluate("ear") is None  # It mustn't hear the game's own voice.
    assert toy.forms("/turn")[0]["Confidence"] == "0.75"
    page.evaluate("utterances[1].onend(); ear.onerror({ error: 'not-allowed' })")
    expect(page.get_by_role("alert")).to_contain_text("type your answers")


def test_the_table_follows_the_game(visit, tables, ann):
    tables[ann.number] = AXE | {"phase": "lobby", "code": "4827"}
    page, _ = visit()
    table = page.get_by_role("region", name="The table")
    expect(page.get_by_role("button", name="JOIN 4827")).to_have_count(1)
    tables[ann.number] = AXE
    expect(table.locator("s")).to_have_text(list("dfjr"))
    tables[ann.number] = WARS
    expect(table.get_by_role("timer")).to_have_text("42 s")
    expect(table.locator(".pip")).to_have_count(4)
    expect(table.get_by_role("img", name="A E K")).to_be_visible()
    expect(table.locator(".question p, .who b")).to_have_text([MARKUP] * 2)


def test_eight_phones_fit_a_narrow_screen(visit):
    page, _ = visit()
    page.set_viewport_size({"width": 360, "height": 740})
    add = page.get_by_role("button", name="Add a phone")
    for position in range(3, 9):
        add.press("Enter")
        phone = page.get_by_role("region", name=f"Phone {position}")
        expect(phone.get_by_role("textbox")).to_be_focused()
    expect(add).to_be_disabled()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
