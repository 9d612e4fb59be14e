"""Judging a list, with a point for each entry that counts."""

from collections.abc import Iterator

from wordline.decks import answers, spelling
from wordline.decks.answers import Tokens
from wordline.decks.judges import keys, talk
from wordline.decks.judges.rules import judge_word
from wordline.decks.judges.sentence import BREAK, Sentence, Span
from wordline.decks.judges.verdict import Flaw, Reason, Verdict, no_answer, right, wrong
from wordline.decks.question import LIST_LIMIT, MostMembers, MostWords, Question


def judge_list(
    question: Question, how: MostWords | MostMembers, text: str, spoken: bool
) -> Verdict:
    """Only the first five different entries are looked at, so a long list is no help."""
    sentence = Sentence(text, question)
    found = dict(_entries(how, sentence, spoken))
    if (runs := sentence.runs()) and "because" in sentence.words[runs[0][1] :]:
        reason = sentence.words.index("because", runs[0][1])
        found = {span: verdict for span, verdict in found.items() if span[0] < reason}
    # Small words are entries in "no, so, go", but not in "so what about you".
    said = [word for word in sentence.words if word != BREAK and word not in talk.JOINERS]
    is_bare = 2 * sum(end - start for (start, end), v in found.items() if v.right) > len(said)
    new = [span for span in found if any(not talk.is_talk(word) for word in sentence.at(span))]
    listed = range(new[0][0], new[-1][1]) if new else range(0)
    spans = [
        span
        for span, verdict in found.items()
        if (verdict.right and is_bare)
        or (
            not sentence.is_denied(span)
            and (
                verdict.right
                or (sentence.is_new(span[0]) and sentence.word(span[1]) not in talk.REPORTS)
            )
            and (span in new or span[0] in listed or span[0] == listed.stop > 0)
        )
    ]
    entries = list(dict.fromkeys(found[span] for span in spans))[:LIST_LIMIT]
    counted = [entry.shown for entry in entries if entry.right]
    if not (is_bare or len(counted) > 1 or _is_a_list(sentence, spans)):
        return no_answer(sentence.lack)
    if counted:
        return right(" ".join(counted), Reason.MEETS_RULE, len(counted))
    real = " ".join(entry.shown for entry in entries if spelling.is_word(entry.shown))
    if all(spelling.is_word(entry.shown) for entry in entries):
        return wrong(real, entries[0].flaw)
    return Verdict(False, 0, real, entries[0].flaw, reason=Reason.CHAT)


def _is_a_list(sentence: Sentence, spans: list[Span]) -> bool:
    """Put forward as an answer, with nothing between its entries but "and" and the like."""
    if not spans:
        return False
    start, end = spans[0][0], spans[-1][1]
    inside = {at for span in spans for at in range(*span)}
    gaps = {sentence.words[at] for at in range(start, end) if at not in inside}
    is_joined = gaps <= talk.JOINERS | {BREAK} and (not gaps & talk.ARTICLES or "and" in gaps)
    return is_joined and sentence.offers((start, end))


def _entries(
    how: MostWords | MostMembers, sentence: Sentence, spoken: bool
) -> Iterator[tuple[Span, Verdict]]:
    names = {}
    if isinstance(how, MostMembers):
        names = {
            answers.tokens(name): " ".join(answers.tokens(member[0]))
            for member in how.members
            for name in member
        }
    at = 0
    while at < len(sentence.words):
        taken = 1
        if sentence.words[at] != BREAK:
            if isinstance(how, MostWords):
                verdict = judge_word(how, sentence.at((at, at + 1)), spoken)
            else:
                taken, verdict = _member(names, sentence.words[at:], spoken)
            yield (at, at + taken), verdict
        at += taken


def _member(names: dict[Tokens, str], said: Tokens, spoken: bool) -> tuple[int, Verdict]:
    """The member that these words begin with, and how many of them its name takes."""
    clause = said[: said.index(BREAK)] if BREAK in said else said
    heads = [clause[:n] for n in range(min(len(clause), max(map(len, names)) + 1), 0, -1)]
    joined = {"".join(name): member for name, member in names.items()}
    for head in heads:
        whole = "".join(head)
        for spelled in (whole, whole.removesuffix("s"), whole.removesuffix("es")):
            if spelled in joined:
                return len(head), right(joined[spelled])
    allow = keys.Leeway(typos=True, plurals=True, numbers=True, sounds=spoken)
    for head in heads if not talk.is_talk(said[0]) else ():
        for name, member in names.items():
            if len(head) <= len(name) + spoken and keys.match(head, name, allow):
                return len(head), right(member)
    return 1, wrong(said[0], Flaw.NOT_IN_THE_SET)
