"""What a judge says of an answer."""

from enum import StrEnum

import msgspec


class Flaw(StrEnum):
    """Why an answer was refused, beyond being wrong."""

    NOT_A_WORD = "not_a_word"
    BREAKS_RULE = "breaks_rule"
    IN_THE_QUESTION = "in_the_question"
    NOT_ONE_WORD = "not_one_word"
    NOT_A_NUMBER = "not_a_number"
    NOT_IN_THE_SET = "not_in_the_set"
    OFFENSIVE = "offensive"


class Reason(StrEnum):
    """The ground for a verdict."""

    # Right.
    MATCHES = "matches"
    SAME_NUMBER = "same_number"
    PLURAL = "plural"
    TYPO = "typo"
    SHORT_FORM = "short_form"
    REORDERED = "reordered"
    MEETS_RULE = "meets_rule"
    # Wrong.
    DIFFERENT = "different"
    # No answer at all, which costs nothing.
    CHAT = "chat"
    DENIED = "denied"
    RIVALS = "rivals"


class Verdict(msgspec.Struct, frozen=True):
    right: bool
    score: int  # Orders right answers, higher first. It can be negative, so test `right` first.
    shown: str
    flaw: Flaw | None = None
    near: bool = False  # Wrong, but so close that an opponent might allow it.
    reason: Reason = Reason.DIFFERENT

    @property
    def answered(self) -> bool:
        """Whether there was an answer to judge, right or wrong."""
        return self.reason not in (Reason.CHAT, Reason.DENIED, Reason.RIVALS)


def right(shown: str, reason: Reason = Reason.MATCHES, score: int = 1) -> Verdict:
    return Verdict(True, score, shown, reason=reason)


def wrong(shown: str, flaw: Flaw | None = None, *, near: bool = False) -> Verdict:
    return Verdict(False, 0, shown, flaw, near)


def no_answer(reason: Reason = Reason.CHAT, flaw: Flaw | None = None) -> Verdict:
    return Verdict(False, 0, "", flaw, reason=reason)


def best(verdicts: list[Verdict]) -> Verdict:
    """The highest right verdict, or else the first."""
    return max(verdicts, key=lambda verdict: (verdict.right, verdict.score))
