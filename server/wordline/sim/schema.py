"""The TwiML and SSML that the stand-in accepts: each tag's attributes, values and children."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element


class TwimlError(Exception):
    """The server's reply is one that Twilio would refuse, warn about or get wrong."""


class Tag(NamedTuple):
    attributes: dict[str, str]  # Each name's pattern.
    required: tuple[str, ...] = ()
    children: frozenset[str] = frozenset()
    text: bool = False


SSML = frozenset(
    {"break", "emphasis", "lang", "p", "phoneme", "prosody", "s", "say-as", "sub", "w"}
)
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

_ANY = r".+"
_URL = r"\S+"
_WHOLE = r"[1-9][0-9]*"
_FLAG = r"true|false"
_LANGUAGE = r"[a-z]{2,3}(-[A-Za-z]{2,4})*"
_METHOD = r"POST"  # Twilio also has GET; the stand-in only posts.
_MODEL = (
    r"default|numbers_and_commands|phone_call|experimental_(utterances|conversations)"
    r"|googlev2_(long|short|telephony|telephony_short)|deepgram_nova-[23]"
)
_VOICE = (
    r"man|woman|Polly\.[A-Z][a-z]+(-Neural|-Generative)?"
    r"|Google\.[a-z]{2,3}-[A-Z]{2}-(Standard|Wavenet|Neural2|Chirp3-HD)-\w+"
)
_EVENT = r"(start|end|join|leave|mute|hold|modify|speaker|announcement)"
_INLINE = SSML - {"p", "s"}

WAITING_VERBS = frozenset({"Say", "Play", "Pause", "Redirect"})
VOICE_VERBS = WAITING_VERBS | {"Gather", "Dial", "Hangup", "Reject"}
MESSAGE_VERBS = frozenset({"Message"})

_TAGS = {
    "Say": Tag({"voice": _VOICE, "language": _LANGUAGE, "loop": _WHOLE}, ("voice",), SSML, True),
    "Play": Tag({"loop": _WHOLE}, text=True),
    "Pause": Tag({"length": _WHOLE}),
    "Redirect": Tag({"method": _METHOD}, text=True),
    "Hangup": Tag({}),
    "Reject": Tag({"reason": r"rejected|busy"}),
    "Gather": Tag(
        {
            "input": r"dtmf|speech|dtmf speech|speech dtmf",
            "action": _URL,
            "method": _METHOD,
            "timeout": _WHOLE,
            "speechTimeout": rf"auto|{_WHOLE}",
            "maxSpeechTime": r"[1-9]|[1-5][0-9]|60",
            "actionOnEmptyResult": _FLAG,
            "finishOnKey": r"[0-9#*]?",
            "numDigits": _WHOLE,
            "hints": r".*",
            "language": _LANGUAGE,
            "speechModel": _MODEL,
            "profanityFilter": _FLAG,
            "partialResultCallback": _URL,
            "partialResultCallbackMethod": _METHOD,
            "enhanced": _FLAG,
            "bargeIn": _FLAG,
        },
        children=frozenset({"Say", "Play", "Pause"}),
    ),
    "Dial": Tag(
        {"action": _URL, "method": _METHOD, "timeLimit": _WHOLE, "hangupOnStar": _FLAG},
        children=frozenset({"Conference"}),
    ),
    "Conference": Tag(
        {
            "muted": _FLAG,
            "beep": r"true|false|onEnter|onExit",
            "startConferenceOnEnter": _FLAG,
            "endConferenceOnExit": _FLAG,
            "participantLabel": r".{1,128}",
            "jitterBufferSize": r"small|medium|large|off",
            "maxParticipants": r"[2-9]|[1-9][0-9]|1[0-9][0-9]|2[0-4][0-9]|250",
            "record": r"do-not-record",
            "waitUrl": r"\S*",
            "waitMethod": _METHOD,
            "statusCallback": _URL,
            "statusCallbackEvent": rf"{_EVENT}( {_EVENT})*",
            "statusCallbackMethod": _METHOD,
        },
        text=True,
    ),
    "Message": Tag({"to": _ANY, "statusCallback": _URL}, children=frozenset({"Body"}), text=True),
    "Body": Tag({}, text=True),
    "break": Tag(
        {"strength": r"none|medium|(x-)?(weak|strong)", "time": r"[0-9]+(\.[0-9]+)?s|[0-9]+ms"}
    ),
    "emphasis": Tag({"level": r"strong|moderate|reduced"}, (), _INLINE, True),
    "lang": Tag({XML_LANG: _LANGUAGE}, (XML_LANG,), SSML, True),
    "p": Tag({}, (), SSML - {"p"}, True),
    "s": Tag({}, (), _INLINE, True),
    "phoneme": Tag({"alphabet": r"ipa|x-sampa", "ph": _ANY}, ("ph",), text=True),
    "prosody": Tag(
        {
            "rate": r"medium|(x-)?(slow|fast)|([2-9][0-9]|1[0-9][0-9]|200)%",
            "pitch": r"default|medium|(x-)?(low|high)|[+-][0-9]+%",
            "volume": r"default|silent|medium|(x-)?(soft|loud)|[+-][0-9]+(\.[0-9]+)?dB",
        },
        children=SSML,
        text=True,
    ),
    "say-as": Tag(
        {
            "interpret-as": r"characters|spell-out|cardinal|number|ordinal|digits|fraction"
            r"|unit|date|time|address|expletive|telephone",
            "format": _ANY,
        },
        ("interpret-as",),
        text=True,
    ),
    "sub": Tag({"alias": _ANY}, ("alias",), text=True),
    "w": Tag({"role": _ANY}, text=True),
}


def check_document(root: Element, verbs: frozenset[str]) -> None:
    if root.tag != "Response":
        raise TwimlError(f"The root is <{root.tag}>, not <Response>")
    _check(root, Tag({}, children=verbs))


def _check(element: Element, tag: Tag) -> None:
    name = f"<{element.tag}>"
    for attribute, value in element.items():
        if attribute not in tag.attributes:
            raise TwimlError(f"{name} has no attribute {attribute}")
        if not re.fullmatch(tag.attributes[attribute], value):
            raise TwimlError(f"{name} can't have {attribute}={value!r}")
    for attribute in tag.required:
        if attribute not in element.attrib:
            raise TwimlError(f"{name} needs a {attribute}")
    loose = "".join([element.text or "", *(child.tail or "" for child in element)]).strip()
    if loose and not tag.text:
        raise TwimlError(f"{name} can't hold text: {loose!r}")
    for child in element:
        if child.tag not in tag.children:
            raise TwimlError(f"{name} can't hold <{child.tag}>")
        _check(child, _TAGS[child.tag])
