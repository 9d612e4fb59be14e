"""Signs that a row which could be played isn't what its writer meant. Each yields causes."""

import re
from collections.abc import Iterator

from wordline.decks.drafts import Column, Draft, Sheet
from wordline.decks.question import Question
from wordline.decks.wording import OPT_OUTS
from wordline.language.text import tidy

_KEY = re.compile(r"(?i)(option |choice )?[a-e1-5]")
_ASKS_FOR_A_NUMBER = re.compile(
    r"(?i)\d|\b(how|numbers?|digits?|count|plus|minus|times|sum|half|double|root|divided|prime"
    r"|value|score|points?|one|two|three|four|five|six|ten|numerals?)\b"
)
_ASKS_FOR_A_LETTER = re.compile(r"(?i)letter|vowel|consonant|vitamin|note|grade|symbol|key|type")
_OPTIONS = re.compile(
    r"(?i)\b(which|who|what|all|none|one|each)( \w+)? (of|among|from) (these|the following|the"
    r" (options|choices|below))\b|\b(options|choices|answers) (below|given|listed)"
    r"|^of (these|the following)\b|\b(which|what) is the odd one out"
    r"|\b(choose|select|pick) the (correct|right|best) (answer|option|choice)"
)
_OWN_LIST = re.compile(r"[:?.(-]\s*\S.*[,;/]|[:?]\s*\w+ \w|,.*,| or |[A-Z]{2,}\W+[A-Z]{2,}")
_OWN_LABELS = re.compile(r"(?i)\b[a1][).:].+\b[b2][).:]")
_PICTURE = re.compile(
    r"(?i)\b(picture[d]?|image|photo|diagram|graph|shown|above|below)\b|\b(this|these)\b[^.]*\?"
)
_BASE_64 = re.compile(r"(?=.*\d)(?=.*[a-z][A-Z])[A-Za-z0-9+/]{24,}={0,2}")


def may_be_keys(sheet: Sheet) -> bool:
    """Whether the Answer column looks like the key to options that weren't found."""
    keys = [key for draft in sheet.drafts if (key := draft.cell(Column.ANSWER))]
    has_options = any(draft.options for draft in sheet.drafts)
    is_enough = len(keys) > 2 or sheet.unread_columns > 1
    return has_options or (is_enough and all(map(_KEY.fullmatch, keys)))


def about_question(draft: Draft, text: str) -> Iterator[str]:
    if _BASE_64.fullmatch(text):
        yield "Question is in Base64; export it again as plain text"
    if draft.cell(Column.PICTURE) and _PICTURE.search(text) and not _OPTIONS.search(text):
        yield "Question needs its picture or sound, which players won't get"


def about_options(question: Question) -> Iterator[str]:
    for option in question.options:
        if tidy(option) in OPT_OUTS:
            yield f"Option {option!r} is a carrier keyword, and texting it would end all texts"


def about_open_question(question: Question, *, may_be_key: bool) -> Iterator[str]:
    """Of a question that has no options."""
    text, answer = question.text, question.answer
    if _OWN_LABELS.search(text):
        return
    asks = _ASKS_FOR_A_NUMBER if answer.isdigit() else _ASKS_FOR_A_LETTER
    if _OPTIONS.search(text) and not _OWN_LIST.search(text):
        yield "Question speaks of options, but the row has none; add columns Option 1, Option 2"
    elif may_be_key and _KEY.fullmatch(answer) and not asks.search(text):
        yield (
            f"Answer {answer!r} looks like an option's number or letter, but no options were found;"
            " head their columns Option 1, Option 2, or write the answer out"
        )
