"""Hearing the reply to an offer or a read-back: yes, no, a number, or the thing itself again."""

from collections.abc import Sequence

from wordline import hearing, words
from wordline.dialog import commands
from wordline.dialog.commands import WORDINGS, Command, Verb

NO = Command(Verb.NO)

_HEARD = WORDINGS["heard"]
_LIKELY, _POSSIBLE = 0.75, 0.15
_LONGEST_YES = 5  # Words.
_MOVES = (Verb.PLAY, Verb.OUT)


def choice(offered: Sequence[Command], speech: str) -> Command | None:
    """The offered command that the caller picks, or NO. None if they said something else."""
    if picked := _by_name(offered, speech) or _by_number(offered, speech):
        return picked
    if is_no(speech):
        return NO
    return offered[0] if is_yes(speech) else _by_sound(offered, speech)


def is_yes(speech: str) -> bool:
    said = commands.tokens(speech)
    if commands.parse(speech).verb is Verb.YES or " ".join(_meaningful(said)) in WORDINGS["assent"]:
        return True
    opens_with_yes = bool(said) and commands.parse(said[0]).verb is Verb.YES
    return opens_with_yes and len(said) <= _LONGEST_YES and set(said) <= set(_HEARD["agreeing"])


def is_no(speech: str) -> bool:
    """Whether this says no and nothing more: "no", "no, no", "oops", "that's not my word"."""
    command, said = commands.parse(speech), commands.tokens(speech)
    if command.verb in (Verb.NO, Verb.OOPS) and not command.rest:
        return True
    denies = not set(said).isdisjoint(_HEARD["denials"])
    return denies and set(said) <= {*_HEARD["denials"], *_HEARD["denying"]}


def sounds_like_no(speech: str, choices: int = 1) -> bool:
    """A missed no costs far more than an imagined one, so a little likeness will do."""
    best = _likeliest_reply(speech, choices)
    return best is not None and best.value == "no" and best.chance > _POSSIBLE


def after_no(speech: str) -> str:
    """The new try in "no, play thick". Nothing for talk: "No, I told you we were going"."""
    command = commands.parse(speech)
    rest = command.rest if command.verb is Verb.NO else ""
    while (further := commands.parse(rest)).verb is Verb.NO:
        rest = further.rest
    said = commands.tokens(rest)
    if " ".join(said) in _HEARD["no_correction"]:
        return ""
    is_try = len(said) <= 2 or further.verb in _MOVES or hearing.spelled_letters(rest)
    return rest if is_try else ""


def _meaningful(said: list[str]) -> list[str]:
    return [token for token in said if token not in WORDINGS["choosing"]]


def _by_name(offered: Sequence[Command], speech: str) -> Command | None:
    command, letters = commands.parse(speech), hearing.spelled_letters(speech)
    said = " ".join(commands.tokens(command.rest))
    if letters:
        return next((each for each in offered if each.rest == letters), None)
    if any(each.rest in words.homophones(said) for each in offered):
        return None  # Saying NIGHT again doesn't settle whether it was KNIGHT.
    for each in offered:
        repeats_a_word = said and command.verb in (Verb.WORDS, Verb.PLAY)
        if (command.verb is each.verb or repeats_a_word) and said == each.rest:
            return each
    return None


def _by_number(offered: Sequence[Command], speech: str) -> Command | None:
    said = _meaningful(commands.tokens(speech))
    if said[1:] and commands.parse(said[0]).verb in (Verb.YES, Verb.NO):
        del said[0]
    if said[1:] == ["one"]:  # "The second one".
        del said[1]
    place = commands.number(said[0]) if len(said) == 1 else None
    # To "Was that four?", "one" is another answer.
    is_answer = len(offered) == 1 and offered[0].rest.isdigit()
    return offered[place - 1] if place and place <= len(offered) and not is_answer else None


def _by_sound(offered: Sequence[Command], speech: str) -> Command | None:
    """One unclear word. It can pick a move, which is then read out, but nothing costlier."""
    if sounds_like_no(speech, len(offered)):
        return NO
    best = _likeliest_reply(speech, len(offered))
    picked = offered[int(best.value)] if best and best.chance > _LIKELY else None
    return picked if picked and picked.verb is Verb.PLAY else None


def _likeliest_reply(speech: str, choices: int) -> hearing.Guess | None:
    """Its value is "no", or the index of a choice."""
    if len(commands.tokens(speech)) != 1 or commands.parse(speech).verb is not Verb.WORDS:
        return None
    ways = {"no": _HEARD["no"], "0": _HEARD["yes"]}
    if choices > 1:
        ways |= {str(n): [place] for n, place in enumerate(_HEARD["places"][:choices])}
    return next(iter(hearing.hear([speech], hearing.Expected(phrases=ways)).guesses), None)
