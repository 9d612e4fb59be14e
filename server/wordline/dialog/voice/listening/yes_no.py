"""Hearing the reply to an offer or a read-back: yes, no, a number, or the thing itself again."""

import re
from collections.abc import Sequence

from wordline import hearing, words
from wordline.dialog import commands
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.language.numbers import number
from wordline.language.text import tokens

NO = Command(Verb.NO)

_HEARD = WORDINGS["heard"]
_LIKELY, _POSSIBLE = 0.75, 0.15
_LONGEST_YES = 5  # Words.
_HESITATION = re.compile(rf"\b(?:{'|'.join(_HEARD['hesitations'])})\b")
_AROUND_A_CORRECTION = re.compile(
    rf"(?i)^\W*(?:{'|'.join(_HEARD['before_a_correction'])})\b\W*"
    rf"|\W+(?:{'|'.join(_HEARD['after_a_correction'])})\W*$"
)


def choice(offered: Sequence[Command], speech: str) -> Command | None:
    """The offered command that the caller picks, or NO. None if they said something else."""
    if (
        picked := _by_letter(offered, speech)
        or _by_name(offered, speech)
        or _by_number(offered, speech)
    ):
        return picked
    if is_no(speech):
        return NO
    return offered[0] if is_yes(speech) else _by_sound(offered, speech)


def is_yes(speech: str) -> bool:
    said = tokens(speech)
    assents = " ".join(commands.choice_in(speech)) in WORDINGS["assent"]
    if assents or commands.parse(speech).verb == Verb.YES:
        return True
    opens_with_yes = bool(said) and commands.parse(said[0]).verb == Verb.YES
    return opens_with_yes and len(said) <= _LONGEST_YES and set(said) <= set(_HEARD["agreeing"])


def is_no(speech: str, word: str = "") -> bool:
    """Whether this says no and nothing more: "no, no", "that's not my word", or "not" `word`."""
    command, said = commands.parse(speech), tokens(speech)
    if command.verb in (Verb.NO, Verb.OOPS) and not command.rest:
        return True
    denies = not set(said).isdisjoint(_HEARD["denials"])
    return denies and set(said) <= {*_HEARD["denials"], *_HEARD["denying"], word}


def sounds_like_no(speech: str, choices: int = 1) -> bool:
    """A missed no costs far more than an imagined one, so a little likeness will do."""
    best = _likeliest_reply(speech, choices)
    return best is not None and best.value == "no" and best.chance > _POSSIBLE


def opens_with_no(speech: str) -> bool:
    """Whether it starts with a no that isn't a saying, as "no way" is."""
    command = commands.parse(speech[: commands.LONGEST])
    said = " ".join(tokens(command.rest))
    return command.verb == Verb.NO and said not in _HEARD["no_correction"]


def hesitates(speech: str) -> bool:
    return _HESITATION.search(" ".join(tokens(speech)[:_LONGEST_YES])) is not None


def has_a_move(speech: str) -> bool:
    return not set(tokens(speech)).isdisjoint(" ".join(_HEARD["markers"]).split())


def after_no(speech: str, names: Sequence[str] = ()) -> str:
    """The new try in "no, I said thick". Nothing for talk: "No, I told you we were going"."""
    if not opens_with_no(speech):
        return ""
    rest = speech
    while (further := commands.parse(rest)).verb == Verb.NO:
        rest = further.rest
    if commands.parse(rest, names).verb in commands.MOVES:
        return rest
    rest = _AROUND_A_CORRECTION.sub("", rest)
    return rest if len(tokens(rest)) <= 2 or hearing.spelled_letters(rest) else ""


def _by_letter(offered: Sequence[Command], speech: str) -> Command | None:
    """Between homophones: "the one with a K"."""
    match tokens(speech)[-3:]:
        case [("with" | "without") as how, "a" | "an" | "the", letter] if len(letter) == 1:
            fitting = [each for each in offered if (letter in each.rest) == (how == "with")]
            is_choice = len(fitting) == 1 < len(offered) and not opens_with_no(speech)
            return fitting[0] if is_choice else None
    return None


def _by_name(offered: Sequence[Command], speech: str) -> Command | None:
    command, letters = commands.parse(speech), hearing.spelled_letters(speech)
    said = " ".join(tokens(command.rest))
    if letters:
        return next((each for each in offered if each.rest == letters), None)
    if any(each.rest in words.homophones(said) for each in offered):
        return None  # Saying NIGHT again doesn't settle whether it was KNIGHT.
    for each in offered:
        repeats_a_word = said and command.verb in (Verb.WORDS, Verb.PLAY)
        if (command.verb == each.verb or repeats_a_word) and said == each.rest:
            return each
    return None


def _by_number(offered: Sequence[Command], speech: str) -> Command | None:
    said = commands.choice_in(speech)
    if said[1:] and commands.parse(said[0]).verb in (Verb.YES, Verb.NO):
        del said[0]
    if said[1:] == ["one"]:  # "The second one".
        del said[1]
    place = number(said[0]) if len(said) == 1 else None
    # To "Was that four?", "one" is another answer.
    is_answer = len(offered) == 1 and offered[0].rest.isdigit()
    return offered[place - 1] if place and place <= len(offered) and not is_answer else None


def _by_sound(offered: Sequence[Command], speech: str) -> Command | None:
    """One unclear word. It can pick a move, which is then read out, but nothing costlier."""
    if sounds_like_no(speech, len(offered)):
        return NO
    best = _likeliest_reply(speech, len(offered))
    picked = offered[int(best.value)] if best and best.chance > _LIKELY else None
    return picked if picked and picked.verb == Verb.PLAY else None


def _likeliest_reply(speech: str, choices: int) -> hearing.Guess | None:
    """Its value is "no", or the index of a choice."""
    if len(tokens(speech)) != 1 or commands.parse(speech).verb != Verb.WORDS:
        return None
    ways = {"no": _HEARD["no"], "0": _HEARD["yes"]}
    if choices > 1:
        ways |= {str(n): [place] for n, place in enumerate(_HEARD["places"][:choices])}
    return next(iter(hearing.hear([speech], hearing.Expected(phrases=ways)).guesses), None)
