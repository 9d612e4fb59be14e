"""What was typed into a cell, recovered from what a spreadsheet or word processor made of it."""

import calendar
import datetime as dt
import re
import unicodedata

from wordline.segments import to_gsm

# A spreadsheet gives "July 4" the current year, so from this one on a year may not have been typed.
_FIRST_DOUBTFUL_YEAR = 2020

_MONTHS = [name.lower() for name in calendar.month_abbr]
_MONTH = f"({'|'.join(_MONTHS[1:])})"
_ASKS_FOR_A_DATE = re.compile(r"(?i)\b(when|date|(birth)?day)\b")
_AS_TEXT = "format the cell as text and type it again"
_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|N/A|(REF|VALUE|NUM|NULL|DIV/0|SPILL|ERROR)!)|#{4,}")
_GARBLED = re.compile("[ÃÂ][\u00a1-\u00bf]|â[€\u201a]|\ufffd")
_KEY_AS_A_QUESTION = re.compile(r"(What|Who|Where) (is|are|was|were) ")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
# GSM-7 would drop these, or turn five squared into 52.
_POWER = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]{2,}|[⁰¹⁴⁵⁶⁷⁸⁹]")
_IN_WORDS = str.maketrans(
    {"°": " degrees ", "²": " squared ", "³": " cubed ", "¢": " cents "}
    | {"℃": " degrees C", "℉": " degrees F"}
    | {fraction: f" {fraction}" for fraction in "¼½¾⅓⅔⅛"}
)


class CellError(ValueError):
    """What is wrong with a cell, worded to follow its column's name."""


def plain(cell: str) -> str:
    """One line of GSM-7. Emoji are dropped, but losing a letter or a sign is an error."""
    if _GARBLED.search(cell):
        raise CellError("has garbled characters; type them again and save as CSV UTF-8")
    text = _TERMINAL_COLOUR.sub("", unicodedata.normalize("NFC", cell))
    text = _POWER.sub(lambda power: f" to the power {to_gsm(power[0])}", text)
    if (worded := text.translate(_IN_WORDS)) != text:
        text = re.sub(r" +(?=[.,?!])|(?<=[(-]) +", "", worded)
    text = " ".join(text.split())
    if lost := [c for c in text if not c.isascii() and _has_meaning(c) and not to_gsm(c)]:
        raise CellError(f"has {lost[0]!r}, which a plain text message can't carry")
    text = " ".join(to_gsm(text).split())
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise CellError(f"holds the spreadsheet error {text}; {_AS_TEXT}")
    return text


def answers(cell: str, question: str) -> tuple[str, ...]:
    """Every answer in a cell, with the usual ways to write any that is a date."""
    if "\n" in cell.strip() and "|" not in cell:
        raise CellError("has several lines; put | between answers, or keep a phrase on one line")
    is_cut_off = cell.strip().endswith("?") and " " in cell.strip() and question[-1:].isalnum()
    if is_cut_off and not _KEY_AS_A_QUESTION.match(cell):
        raise CellError('looks like the end of the question; put "quotes" around text with a comma')
    given = filter(None, map(str.strip, plain(cell).split("|")))
    forms = (form for answer in given for form in _dates(answer, question) or [_number(answer)])
    return tuple(dict.fromkeys(forms))


def option(cell: str, question: str) -> str:
    """One option of a pick."""
    text = plain(cell)
    if re.fullmatch(r"\d{4}-\d\d-\d\d[ T]00:00:00", text):
        return next(iter(_dates(text, question)), text)
    return text


def _has_meaning(character: str) -> bool:
    return unicodedata.category(character).startswith(("L", "N", "Sm", "Sc"))


def _number(answer: str) -> str:
    """A whole number as bare digits, so that it can be answered in words too."""
    if re.fullmatch(r"[1-9]\d{0,2}\.000", answer):
        raise CellError(f"{answer} could be {answer[:-4]} or {answer[:-4]}000; write one of those")
    if re.fullmatch(r"\d([.,]\d+)?[Ee][-+]\d+", answer):
        raise CellError(f"{answer} is a number that the spreadsheet shortened; {_AS_TEXT}")
    if whole := re.fullmatch(r"(-?\d+|-?[1-9]\d{0,2}(?:,\d{3})+)(?:\.0+)?", answer):
        return whole[1].replace(",", "")
    return answer


def _dates(answer: str, question: str) -> list[str]:
    """Spreadsheets turn 1/2 and 3-4 into dates, so theirs count only where one was asked for."""
    asked = _ASKS_FOR_A_DATE.search(question)
    mangled = CellError(f"{answer} looks like a date that the spreadsheet made; {_AS_TEXT}")
    if parts := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)([ T]00:00:00)?", answer):
        year, month, day = map(int, parts.groups()[:3])
        if parts[4] and (not asked or year >= _FIRST_DOUBTFUL_YEAR):
            raise mangled
    elif parts := re.fullmatch(rf"(\d\d?)-{_MONTH}", answer.lower()):
        year, month, day = 0, _MONTHS.index(parts[2]), int(parts[1])
        if not asked:
            raise mangled
    elif parts := re.fullmatch(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})", answer):
        month, day = sorted((int(parts[1]), int(parts[2])))
        year = int(parts[3])
        if month < day <= 12:
            raise CellError(f"{answer} could be day first or month first; name the month")
    elif re.fullmatch(rf"{_MONTH}-\d\d", answer.lower()):
        raise mangled
    else:
        return []
    return _date_forms(year, month, day)


def _date_forms(year: int, month: int, day: int) -> list[str]:
    try:
        date = dt.date(year or 2000, month, day)
    except ValueError:
        return []
    name = calendar.month_name[month]
    nth = f"{day}{'th' if 10 < day < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th')}"
    forms = [f"{name} {day}", f"{name} {nth}", f"{day} {name}", f"{nth} {name}", f"{nth} of {name}"]
    if not year:
        return forms
    in_digits = [date.isoformat(), f"{month}/{day}/{year}", f"{day}/{month}/{year}"]
    return [f"{form}, {year}" for form in forms] + in_digits
