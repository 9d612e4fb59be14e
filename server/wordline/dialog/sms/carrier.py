"""Texts that are not meant for the game: carrier keywords, reactions and automatic replies."""

import re
from enum import Enum, auto

from wordline.dialog import commands
from wordline.language.text import tokens


class Keyword(Enum):
    OPT_OUT = auto()
    OPT_IN = auto()
    HELP = auto()


_WORDINGS = commands.WORDINGS["carrier"]
_KEYWORDS = {way: keyword for keyword in Keyword for way in _WORDINGS[keyword.name.lower()]}
_BY_TWILIO = {"STOP": Keyword.OPT_OUT, "START": Keyword.OPT_IN, "HELP": Keyword.HELP}
_PLAIN_OPT_OUT = re.compile(
    "(?:(?:{padding}) )*(?:{request})(?: (?:{padding}))*".format(
        padding="|".join(_WORDINGS["around_an_opt_out"]),
        request="|".join(_WORDINGS["plain_opt_out"]),
    )
)
_AUTOMATIC = re.compile("|".join(rf"\b{way}\b" for way in _WORDINGS["automatic"]))
_REACTION = re.compile(
    r"(liked|loved|disliked|laughed at|emphasi[sz]ed|questioned"
    r"|reacted .{1,30} to|removed .{1,30} from)"
    r" ([\"\u201c]|an? (image|movie|video|attachment|photo))"
    r"|\W{1,12} to \W?[\"\u201c]",
    re.IGNORECASE,
)
# Reactions come translated too, but in any language they quote one of our texts.
_QUOTES = '"\u201c\u201d\u201e\u00ab\u00bb\u300c\u300d'
_QUOTATION = re.compile(f"[^{_QUOTES}]{{1,40}}[{_QUOTES}][^{_QUOTES}]{{16}}")


def keyword(body: str, opt_out_type: str = "") -> Keyword | None:
    """What Twilio took the text for, or would have, or a plain request to be left alone."""
    said = " ".join(tokens(body[: commands.LONGEST]))
    if found := _BY_TWILIO.get(opt_out_type) or _KEYWORDS.get(said):
        return found
    clauses = (" ".join(tokens(clause)) for clause in re.split("[.!?]", body[: commands.LONGEST]))
    asks_us = " " in said and any(map(_PLAIN_OPT_OUT.fullmatch, (said, *clauses)))
    return Keyword.OPT_OUT if asks_us else None


def is_keyword(body: str) -> bool:
    """Whether the whole text is one of the words that Twilio answers itself."""
    return " ".join(tokens(body[: commands.LONGEST])) in _KEYWORDS


def needs_no_answer(body: str) -> bool:
    opening = body[: commands.LONGEST].strip()
    if " " not in opening:
        return False
    if _REACTION.match(opening) or _AUTOMATIC.search(" ".join(tokens(opening))):
        return True
    return bool(_QUOTATION.match(opening)) and commands.parse(opening).verb is commands.Verb.WORDS
