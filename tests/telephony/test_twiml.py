import html
import re
from urllib.parse import parse_qsl, urlsplit
from xml.etree import ElementTree

import pytest

from wordline.dialog.voice.state import Cursor, Gather, Response
from wordline.settings import Settings
from wordline.sim.rest import RestApi
from wordline.telephony import twiml
from wordline.telephony.account import webhooks

VOICES = {
    "Polly.Joanna-Neural": True,
    "Google.en-US-Neural2-F": True,
    "woman": False,
    "Polly.Joanna-Generative": False,
    "Google.en-US-Chirp3-HD-Aoede": False,
}


def written(response, **settings):
    writer = twiml.Writer(
        Settings(_env_file=None, public_url="https://wordline.example", **settings)
    )
    return ElementTree.fromstring(writer.response(response))


def test_news_comes_before_the_gather_and_only_the_cue_inside():
    cursor = Cursor(response=3, key="ab.0.1", quiet=2)
    say, gather = written(Response("Tinder, for 6.", Gather(cursor, 20, cue="Your word?")))
    assert (say.text, gather[0].text) == ("Tinder, for 6.", "Your word?")
    assert say.get("voice") == gather[0].get("voice") == "Polly.Joanna-Neural"
    assert gather.get("input") == "dtmf speech"
    assert gather.get("actionOnEmptyResult") == "true"
    assert twiml.cursor_from(dict(parse_qsl(urlsplit(gather.get("action")).query))) == cursor


def test_a_poll_pays_for_no_speech():
    [gather] = written(Response("", Gather(Cursor(), 2, listen=False, hints=("play",))))
    assert gather.get("input") == "dtmf"
    assert gather.get("hints") is None


def test_without_a_gather_the_call_ends():
    assert [verb.tag for verb in written(Response("Goodbye!"))] == ["Say", "Hangup"]


def test_hints_keep_within_twilios_limits():
    hints = ("a,b", "x" * 200, "\x00", *map(str, range(600)))
    given = written(Response("", Gather(Cursor(), 5, hints=hints)))[0].get("hints").split(",")
    assert len(given) == 500
    assert given[:3] == ["a b", "x" * 100, "0"]


def test_markup_and_control_characters_in_speech_stay_text():
    say, _ = written(Response("Hello, <Hangup/> &\x00\x0b\ufffe co."))
    assert say.text.split() == ["Hello,", "<Hangup/>", "&", "co."]


@pytest.mark.parametrize(("voice", "ssml"), VOICES.items())
def test_ssml_goes_only_to_voices_that_take_it(voice, ssml):
    say, _ = written(Response("C, A, T. ... A fine word. ...", pace=-1), wordline_voice=voice)
    tags = [element.tag for element in say.iter()][1:]
    assert tags == (["prosody", "phoneme", "break", "break"] if ssml else [])
    assert "".join(say.itertext()).split() == ["C,", "A,", "T.", "A", "fine", "word."]


@pytest.mark.parametrize("voice", VOICES)
def test_the_stand_in_accepts_a_call_in_every_voice(make_rig, voice):
    ann = make_rig(wordline_voice=voice).player("Ann")
    ann.ring()
    ann.say("slower")
    ann.say("axe a word")
    assert "K, N, I" in ann.say("play night")


def test_the_profanity_filter_is_left_alone_where_the_model_has_none():
    response = Response("", Gather(Cursor(), 5))
    assert written(response)[0].get("profanityFilter") == "false"
    [gather] = written(response, wordline_speech_model="numbers_and_commands")
    assert gather.get("profanityFilter") is None


def test_a_foreign_query_is_refused():
    with pytest.raises(ValueError, match="response"):
        twiml.cursor_from({"response": "many"})


def test_every_url_given_to_twilio_asks_for_retries(rig, monkeypatch):
    sends, answer = [], RestApi.answer

    def watched(api, method, path, form, authorization):
        sends.append(form)
        return answer(api, method, path, form, authorization)

    monkeypatch.setattr(RestApi, "answer", watched)
    rig.player("Ann").text("NEW WARS BOT")
    writer = twiml.Writer(rig.settings)
    pages = writer.response(Response("", Gather(Cursor(), 5))), writer.apology("Sorry.", Cursor())
    given = [*pages, *sends[0].values(), *webhooks(rig.settings.public_url).values()]
    urls = re.findall(r'https://[^" ]+', html.unescape(" ".join(map(str, given))))
    assert len(urls) == 8
    assert all(url.endswith(twiml.RETRIES) for url in urls)
