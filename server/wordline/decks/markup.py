"""The text in cells that a web page or a flashcard program wrote."""

import html
import re
from urllib.parse import unquote_plus

_TAG = re.compile(
    r"(?i)</?(b|i|u|s|em|strong|span|font|a|code|mark|small|big|sub|sup|div|p|ul|ol|li|h[1-6])"
    r"(?:\s[^<>]*)?>"
)
_POWER = re.compile(r"(?i)<sup>(-?\d+)</sup>")
_BLOCKS = re.compile(r"(?i)div|p|ul|ol|li|h\d")
_LONE = re.compile(r"(?i)</?(br|hr|p|div)(\s[^<>]*)?/?>")
_MEDIA = re.compile(r"(?i)<img\s[^<>]*>|\[sound:[^\[\]]*\]")
_ABOUT_MARKUP = re.compile(r"(?i)\b(html|tags?)\b")
_ENTITY = re.compile(r"&#?\w+;")
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LONGEST = 4000  # Past this, a cell is over its limit whatever its markup.


def decoded(cell: str) -> str:
    """Without tags and entities. A tag that is the subject, as in "What is <b> for?", stays."""
    if len(cell) > _LONGEST:
        return cell
    cell = _POWER.sub(lambda power: power[1].translate(_RAISED), cell)
    cell = _MEDIA.sub("", _without_paired_tags(cell))
    if not _ABOUT_MARKUP.search(cell) and _LONE.sub("", cell).strip():
        cell = _LONE.sub("\n", cell)
    for _ in range(2):  # Exports often escape twice.
        cell = _ENTITY.sub(lambda entity: html.unescape(entity[0]), cell)
    return cell.strip()


def has_media(cell: str) -> bool:
    return bool(_MEDIA.search(cell))


def is_percent_encoded(question: str) -> bool:
    return " " not in question.strip() and bool(re.search(r"\w%20|\+.*%3F", question[:_LONGEST]))


def percent_decoded(cell: str) -> str:
    return decoded(unquote_plus(cell))


def _without_paired_tags(cell: str) -> str:
    tags = {(tag[1].lower(), tag[0].startswith("</")) for tag in _TAG.finditer(cell)}

    def in_place_of(tag: re.Match[str]) -> str:
        name = tag[1].lower()
        is_paired = {(name, False), (name, True)} <= tags
        return "\n" * bool(_BLOCKS.fullmatch(name)) if is_paired else tag[0]

    return _TAG.sub(in_place_of, cell)
