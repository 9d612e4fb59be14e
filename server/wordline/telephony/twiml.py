"""A call's response as TwiML."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

import msgspec
from twilio.twiml.voice_response import Gather, Hangup, Reject, Say, VoiceResponse

from wordline.dialog import wording
from wordline.dialog.voice.state import Conference, Cursor, Response
from wordline.settings import Settings

TURN_PATH = "/voice/turn"
# Twilio's connection overrides. Receipts make a retry safe, so ask for one after any failure.
RETRIES = "#rc=2&rp=5xx,ct,rt&rt=4500"

_MOST_HINTS = 500
_LONGEST_HINT = 100
_LONGEST_SAY = 2500  # Characters. Polly takes 3,000.
_SPEECH_TIMEOUT = 2  # Seconds of silence that end speech: enough to pause between letters.
_LONGEST_SPEECH = 15  # Seconds. Otherwise a radio could hold a Gather for a minute.
_UNSPEAKABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_PAUSES = re.compile(r" \.\.\.(?= |$)")
# A lone A would be read as the article.
_MARKUP = re.compile(r"(\.\.\.(?= |$)|\bA(?=[,.?;]| for | and |$))")


def cursor_from(query: Mapping[str, str]) -> Cursor:
    """Raises `ValueError` for a query that isn't one of ours."""
    try:
        return msgspec.convert(dict(query), Cursor, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from None


class Writer:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        voice = settings.wordline_voice
        self._ssml = "." in voice and "Chirp" not in voice and "Generative" not in voice

    def response(self, response: Response) -> str:
        twiml = VoiceResponse()
        self._say(twiml, response.speech, response.pace)
        gather = response.gather
        if response.conference:
            self._dial(twiml, response.conference)
            return str(twiml)
        if gather is None:
            twiml.append(Reject(reason="busy") if response.busy else Hangup())
            return str(twiml)
        options: dict[str, Any] = {
            "input": "dtmf",
            "num_digits": 1 if gather.keys == "one" else None,
        }
        if gather.listen:
            hints = (
                _UNSPEAKABLE.sub("", hint).replace(",", " ")[:_LONGEST_HINT]
                for hint in gather.hints
            )
            options |= {
                "input": "dtmf speech",
                "speech_timeout": _SPEECH_TIMEOUT,
                "max_speech_time": _LONGEST_SPEECH,
                "speech_model": self._settings.wordline_speech_model,
                "language": self._settings.wordline_language,
                "hints": ",".join(list(filter(None, hints))[:_MOST_HINTS]) or None,
            }
            if self._settings.wordline_speech_model != "numbers_and_commands":
                options["profanity_filter"] = False  # It stars innocent words. The game filters.
        action = self._turn_url(gather.cursor)
        verb = Gather(action=action, timeout=gather.timeout, action_on_empty_result=True, **options)
        self._say(verb, gather.cue, response.pace)
        twiml.append(verb)
        return str(twiml)

    def apology(self, speech: str, retry: Cursor | None) -> str:
        """Say sorry, then carry on from `retry`, or without one, hang up."""
        twiml = VoiceResponse()
        self._say(twiml, speech, 0)
        if retry is None:
            twiml.hangup()
        else:
            twiml.append(
                Gather(
                    action=self._turn_url(retry),
                    input="dtmf",
                    timeout=3,
                    action_on_empty_result=True,
                )
            )
        return str(twiml)

    def _dial(self, twiml: VoiceResponse, conference: Conference) -> None:
        """Whoever leaves, by star or by hanging up, brings the other back too."""
        action = self._turn_url(conference.cursor)
        dial = twiml.dial(action=action, time_limit=conference.seconds, hangup_on_star=True)
        dial.conference(conference.name, end_conference_on_exit=True, max_participants=2)

    def _turn_url(self, cursor: Cursor) -> str:
        query = urlencode(msgspec.to_builtins(cursor))
        return f"{self._settings.public_url}{TURN_PATH}?{query}{RETRIES}"

    def _say(self, parent: Any, speech: str, pace: int) -> None:
        speech = _UNSPEAKABLE.sub(" ", speech)[-_LONGEST_SAY:].strip()
        if not speech:
            return
        say = Say(voice=self._settings.wordline_voice, language=self._settings.wordline_language)
        parent.append(say)
        if not self._ssml:
            say.value = _PAUSES.sub("", speech)
            return
        inside = say.prosody(rate=f"{wording.rate(pace)}%") if pace else say
        # Text and tags alternate, which matters: the builder keeps only one string in a row.
        for place, part in enumerate(_MARKUP.split(speech)):
            if place % 2 == 0:
                inside.append(part)
            elif part == "A":
                inside.phoneme("A", alphabet="ipa", ph="e\u026a")
            else:
                inside.break_(time="300ms")
