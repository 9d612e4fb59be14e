"""Reads a webhook's reply into verbs. Strict: whatever Twilio would only warn about is an error."""

from itertools import takewhile
from urllib.parse import urldefrag, urljoin, urlsplit
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from wordline.prices import tier
from wordline.sim.schema import MESSAGE_VERBS, SSML, VOICE_VERBS, WAITING_VERBS, check_document
from wordline.sim.schema import TwimlError as TwimlError
from wordline.sim.transport import Reply
from wordline.sim.verbs import Dial, Gather, Hangup, Pause, Redirect, Say, Text, Verb

WORDS_PER_SECOND = 2.6
MOST_CHARACTERS = 1600  # In a text.
_MOST_BYTES = 64_000
_XML = {"text/xml", "application/xml", "text/html"}


def read_voice(reply: Reply, url: str) -> list[Verb]:
    """The verbs of a voice reply, with URLs resolved against the one that was fetched."""
    return [_verb(element, url) for element in _document(reply, VOICE_VERBS)]


def read_inline(twiml: str) -> list[Verb]:
    """The verbs of TwiML that came by REST, and so has no URL for others to be relative to."""
    return read_voice(Reply(200, "text/xml", twiml), "")


def read_waiting(reply: Reply, url: str) -> list[Say | Pause]:
    """What a conference's waitUrl plays first. A Redirect there is checked, but not followed."""
    if reply.media_type.startswith("audio/"):
        return []
    verbs = [_verb(element, url) for element in _document(reply, WAITING_VERBS)]
    played = takewhile(lambda verb: not isinstance(verb, Redirect), verbs)
    return [verb for verb in played if isinstance(verb, Say | Pause)]


def read_texts(reply: Reply, url: str) -> list[Text]:
    """The texts that a reply to an incoming text would send."""
    if reply.status == 204:
        return []
    if reply.media_type == "text/plain":
        return [Text(reply.body)] if reply.body else []
    texts = [
        Text(
            "".join(element.itertext()).strip(),
            element.get("to"),
            _optional_url(element, "statusCallback", url),
        )
        for element in _document(reply, MESSAGE_VERBS)
    ]
    if len(texts) > 10:
        raise TwimlError(f"{len(texts)} <Message> verbs; the limit is 10 (14109)")
    if not all(0 < len(text.body) <= MOST_CHARACTERS for text in texts):
        raise TwimlError(f"A <Message> needs 1 to {MOST_CHARACTERS} characters (14103)")
    return texts


def _document(reply: Reply, verbs: frozenset[str]) -> Element:
    if reply.media_type not in _XML:
        raise TwimlError(f"Content-Type {reply.content_type!r} is not TwiML's (12300)")
    if (size := len(reply.body.encode())) > _MOST_BYTES:
        raise TwimlError(f"The reply is {size} bytes; the limit is 64 kB (11750)")
    try:
        root = ElementTree.fromstring(reply.body)
    except ElementTree.ParseError as error:
        raise TwimlError(f"Malformed XML: {error} (12100)") from error
    check_document(root, verbs)
    return root


def _verb(element: Element, url: str) -> Verb:
    match element.tag:
        case "Gather":
            return _gather(element, url)
        case "Dial":
            return _dial(element, url)
        case "Redirect":
            return Redirect(_resolve(url, _address(element)))
        case "Hangup" | "Reject":
            return Hangup()
        case _:
            return _sound(element)


def _sound(element: Element) -> Say | Pause:
    match element.tag:
        case "Say":
            return _say(element)
        case "Play":
            _address(element)
            return Pause(0)  # The audio isn't fetched, so its length is unknown.
        case _:
            return Pause(int(element.get("length", 1)))


def _address(element: Element) -> str:
    if not (address := (element.text or "").strip()):
        raise TwimlError(f"<{element.tag}> needs a URL")
    return address


def _resolve(base: str, url: str) -> str:
    """The base's fragment is not inherited: each URL needs its own connection overrides."""
    if not base and not urlsplit(url).netloc:
        raise TwimlError(f"Inline TwiML needs absolute URLs, not {url!r}")
    return urljoin(urldefrag(base).url, url)


def _optional_url(element: Element, attribute: str, base: str) -> str:
    return _resolve(base, url) if (url := element.get(attribute)) else ""


def _dial(element: Element, url: str) -> Dial:
    if len(element) != 1:
        raise TwimlError("<Dial> needs exactly one <Conference>")
    [conference] = element
    if not (name := (conference.text or "").strip()):
        raise TwimlError("<Conference> needs a name")
    return Dial(
        name=name,
        action=_optional_url(element, "action", url),
        time_limit=int(element.get("timeLimit", 14_400)),
        hangup_on_star=element.get("hangupOnStar") == "true",
        muted=conference.get("muted") == "true",
        starts=conference.get("startConferenceOnEnter") != "false",
        ends_on_exit=conference.get("endConferenceOnExit") == "true",
        label=conference.get("participantLabel", ""),
        max_participants=int(conference.get("maxParticipants", 250)),
        wait_url=_optional_url(conference, "waitUrl", url),
        status_callback=_optional_url(conference, "statusCallback", url),
        events=frozenset(conference.get("statusCallbackEvent", "").split()),
        attributes=element.attrib | conference.attrib,
    )


def _gather(element: Element, url: str) -> Gather:
    if element.get("speechTimeout") == "auto" and "speechModel" in element.attrib:
        raise TwimlError("A speechModel needs a whole-number speechTimeout, not auto (13335)")
    hints = tuple(filter(None, map(str.strip, element.get("hints", "").split(","))))
    if len(hints) > 500 or any(len(hint) > 100 for hint in hints):
        raise TwimlError("hints takes at most 500 entries of at most 100 characters")
    if hints and hints[0].startswith(("[", "('")):
        raise TwimlError("hints holds a Python repr; join the entries with commas")
    return Gather(
        input=frozenset(element.get("input", "dtmf").split()),
        action=_resolve(url, element.get("action", "")),
        timeout=int(element.get("timeout", 5)),
        max_speech_time=int(element.get("maxSpeechTime", 60)),
        hints=hints,
        num_digits=int(element.get("numDigits", 0)) or None,
        finish_on_key=element.get("finishOnKey", "#"),
        action_on_empty_result=element.get("actionOnEmptyResult") == "true",
        nested=tuple(map(_sound, element)),
        attributes=dict(element.attrib),
    )


def _say(element: Element) -> Say:
    voice = element.attrib["voice"]
    for child in element.iterfind(".//*"):
        if lack := _lack(voice, child):
            raise TwimlError(f"The voice {voice} lacks {lack}")
    length, limit = len("".join(element.itertext())), 3000 if "Polly" in voice else 4000
    if voice.startswith("Google"):  # Google counts the markup too.
        markup = (ElementTree.tostring(child, encoding="unicode") for child in element)
        length, limit = len((element.text or "") + "".join(markup)), 5000
    if length > limit:
        raise TwimlError(f"A <Say> of {length} characters; the limit for {voice} is {limit}")
    if not (words := _plain(element).split()):
        raise TwimlError("A <Say> has nothing to say")
    loops = int(element.get("loop", 1))
    seconds = len(words) / WORDS_PER_SECOND + sum(map(_break_seconds, element.iter("break")))
    return Say(" ".join(words * loops), tier(voice), seconds * loops)


def _lack(voice: str, ssml: Element) -> str | None:
    """The name of the feature, if this voice doesn't have it."""
    if tier(voice) == "basic" or "Chirp" in voice:
        missing = SSML
    elif voice.startswith("Google"):
        missing = frozenset({"w"})
    elif tier(voice) == "standard":
        missing = frozenset()
    elif "pitch" in ssml.attrib:
        return "<prosody pitch>"
    elif ssml.get("interpret-as") in {"characters", "spell-out"}:
        return "<say-as> for letters: the whole sentence would change voice"
    else:
        missing = frozenset({"emphasis"})
    return f"<{ssml.tag}>" if ssml.tag in missing else None


def _plain(element: Element) -> str:
    text = (element.text or "") + "".join(_plain(child) + (child.tail or "") for child in element)
    return f" {text} " if element.tag in {"break", "p", "s"} else text


def _break_seconds(element: Element) -> float:
    time = element.get("time", "300ms")
    seconds = float(time[:-2]) / 1000 if time.endswith("ms") else float(time[:-1])
    if seconds > 10:
        raise TwimlError(f"A <break> of {time}; the limit is 10s")
    return seconds
