"""Judging an answer, telling an answer from chat, and a bot's try at one.

A right verdict's `shown`, sent back as a text, earns the same verdict, so it can be stored as a
partner's suggestion or a sealed entry. It is never the sentence that the answer came in.
"""

from wordline.decks.judges.bots import attempt
from wordline.decks.judges.ruling import given, handed_in, is_the_answer, judge, looks_like_answer
from wordline.decks.judges.verdict import Flaw, Reason, Verdict

__all__ = [
    "Flaw",
    "Reason",
    "Verdict",
    "attempt",
    "given",
    "handed_in",
    "is_the_answer",
    "judge",
    "looks_like_answer",
]
