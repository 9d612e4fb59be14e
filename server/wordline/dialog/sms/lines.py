"""Finding what was meant in a text that also has a heading, a greeting or a signature."""

import re

from wordline.decks.question import Form
from wordline.dialog import commands
from wordline.dialog.commands import MOVES, WORDINGS, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.sms import carrier
from wordline.language.text import tokens

_MOST_LINES = 12
_HEADING = re.compile(r"^\s*\[[^\]\n]{1,40}\]\s*(?=\S)")
_SIGNATURE = re.compile(rf"(?i)(?:^|\s)(?:{'|'.join(WORDINGS['carrier']['signatures'])})\W*$")
_SMALL_TALK = (Verb.CHAT, Verb.GREETING, Verb.THANKS)


def meant(body: str, context: InputContext | None) -> str:
    """The first line that makes sense, or where a list is expected, all of them."""
    lines = (_SIGNATURE.sub("", line).strip() for line in _HEADING.sub("", body).splitlines())
    lines_with_words = [line for line in lines if tokens(line)][:_MOST_LINES]
    if len(lines_with_words) < 2:
        return lines_with_words[0] if lines_with_words else body.strip()
    verbs = {line: commands.parse(line).verb for line in lines_with_words}
    first = next((line for line in verbs if verbs[line] not in _SMALL_TALK), lines_with_words[0])
    if verbs[first] in WORDINGS["take_a_note"]:
        return " ".join(lines_with_words[lines_with_words.index(first) :])
    move = context.expecting.move if context else None
    if move and move.form is Form.LIST and verbs[first] in (Verb.WORDS, *MOVES):
        return first if carrier.keyword(first) else ", ".join(verbs)
    if len(tokens(first)) == 1 or verbs[first] != Verb.WORDS:
        return first
    return next((line for line in verbs if verbs[line] not in (Verb.WORDS, *_SMALL_TALK)), first)
