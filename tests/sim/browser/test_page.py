"""The page in real Chromium, against the toy server."""

import threading

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from wordline.sim.browser import create_app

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
QUIZ = TABLE | {
    "game": "quiz",
    "question": {"category": "Rivers", "text": MARKUP},
    "number": 3,
    "of": 10,
    "timer": {"left": 9, "total": 30},
    "seats": [SEAT | {"score": 2}],
}


@pytest.fixture
def tables():
    return {}


@pytest.fixture
def visit(page, twilio, toy, tables):
    """Opens the page, and fails the test on any script error or request to another origin."""
    toy.parrot()
    app = create_app(
        twilio, lambda number: {"phone": number, "game": None} | tables.get(number, {})
    )
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    origin = f"http://127.0.0.1:{server.port}/"
    page.emulate_media(reduced_motion="reduce")
    page.set_default_timeout(10_000)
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
    phone.get_by_role("button", name="Hang up").press("Enter")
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
    tables[ann.number] = WARS | {"phase": "over", "question": None, "winning_word": "fjord"}
    expect(table.get_by_role("img", name="F J O R D")).to_be_visible()
    tables[ann.number] = QUIZ
    shown = ["Question 3 of 10", "9 s", "Rivers", MARKUP, "2"]
    expect(table.locator(".progress, .timer, .question > *, .score")).to_have_text(shown)
    tables[ann.number] = AXE | {"leg": 2}
    expect(table).to_contain_text("Leg 2 of 2")


def test_a_guest_has_its_own_chips_and_leaves_when_removed(visit, tables, toy, ann, bob):
    lobby = AXE | {"phase": "lobby", "code": "4827"}
    tables |= dict.fromkeys((ann.number, bob.number), lobby | {"host": ann.number})
    page, host = visit()
    guest = page.get_by_role("region", name="Phone 2")
    expect(host.locator(".chips button")).to_have_text(["GO", "ADD BOT", "RULES"])
    expect(guest.locator(".chips button")).to_have_text(["RULES", "LEAVE"])
    guest.get_by_role("textbox").focus()
    expect(page.locator(".owner")).to_contain_text("Phone 2")
    guest.get_by_role("button", name="Remove").click()
    expect(guest).to_have_count(0)
    expect(page.locator(".owner")).to_contain_text("Phone 1")
    assert [form["Body"] for form in toy.forms("/sms")] == ["LEAVE"]


def test_a_double_tap_counts_once_except_on_the_keypad(visit, toy, ann):
    page, phone = visit()
    phone.get_by_role("button", name="DAILY").dblclick(delay=40)
    expect(phone.get_by_role("log")).to_contain_text("Got DAILY")
    phone.get_by_role("button", name="Call").press("Enter")
    phone.get_by_role("button", name="7").dblclick()
    expect(phone.locator(".status")).to_have_text("77")
    phone.get_by_role("button", name="Hang up").dblclick(delay=40)
    expect(phone.get_by_role("log")).to_contain_text("Call ended")
    page.get_by_role("button", name="Add a phone").click()  # Queued behind any second tap.
    expect(page.get_by_role("region", name="Phone 3")).to_be_visible()
    assert (len(toy.forms("/sms")), len(ann.calls)) == (1, 1)


def test_a_text_that_fails_to_send_is_kept(visit):
    page, phone = visit()
    page.route("**/api/phones/0", lambda route: route.abort("aborted"), times=1)
    enter(phone, "fjord")
    expect(phone.get_by_role("textbox")).to_have_value("fjord")
    phone.get_by_role("textbox").press("Enter")
    expect(phone.locator(".entry p")).to_have_text(["fjord", "Got fjord"])


def test_a_phone_is_rung_and_then_talks_in_a_conference(visit, toy, ring_ann):
    page, phone = visit()
    other = page.get_by_role("region", name="Phone 2")
    toy.pages["/voice"] = '<Dial hangupOnStar="true"><Conference>den</Conference></Dial>'
    toy.pages["/voice"] += toy.prompt("Back.")
    ring_ann()
    phone.get_by_role("button", name="Decline").click()
    expect(phone.get_by_role("log")).to_contain_text("Call declined")
    ring_ann()
    phone.get_by_role("button", name="Answer").click()
    expect(phone.locator(".status")).to_contain_text("Nobody else")
    other.get_by_role("button", name="Call").click()
    expect(other.locator(".status")).to_contain_text("Talking with Phone 1")
    enter(phone, MARKUP)
    expect(other.locator(".overheard > *")).to_have_text(["Phone 1", MARKUP])
    other.get_by_role("button", name="Star").click()
    expect(other.locator(".prompt p")).to_have_text("Back.")
    assert not toy.forms("/turn")


def test_eight_phones_and_the_consonants_fit_a_narrow_screen(visit, tables, ann):
    tables[ann.number] = AXE | {"seats": [SEAT | {"score": 0, "left": "bmw"}]}
    page, _ = visit()
    page.set_viewport_size({"width": 320, "height": 740})
    add = page.get_by_role("button", name="Add a phone")
    for position in range(3, 9):
        add.press("Enter")
        phone = page.get_by_role("region", name=f"Phone {position}")
        expect(phone.get_by_role("textbox")).to_be_focused()
    expect(add).to_be_disabled()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.locator(".consonants").evaluate("(e) => e.scrollWidth <= e.clientWidth")
