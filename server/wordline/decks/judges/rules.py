"""Judging one word by a rule and a measure."""

import msgspec

from wordline import words
from wordline.decks import answers, spelling
from wordline.decks.answers import Tokens
from wordline.decks.judges import talk
from wordline.decks.judges.sentence import Sentence
from wordline.decks.judges.verdict import Flaw, Reason, Verdict, best, no_answer, right, wrong
from wordline.decks.question import AnyWord, BestWord, Measure, MostWords, Question
from wordline.decks.wordrules import fits, is_given
from wordline.language.numbers import in_words


def judge_rule(question: Question, how: AnyWord | BestWord, text: str, spoken: bool) -> Verdict:
    readings = answers.readings(text)
    # Peeling "what about you" leaves a word, which may well meet the rule.
    bare = [said for said in readings if len(readings[0]) == 1 or not talk.is_chat(said)]
    verdict = best([judge_word(how, said, spoken) for said in reversed(bare or readings[:1])])
    if verdict.right and (len(readings[-1]) == 1 or not talk.is_talk(readings[-1][0])):
        return verdict
    sentence = Sentence(text, question)
    found = {span: judge_word(how, sentence.at(span), spoken) for span in sentence.guesses(1)}
    chosen = next((span for span in found if found[span].right), next(iter(found), None))
    if chosen is None:
        is_word = verdict.flaw is not Flaw.NOT_ONE_WORD and talk.could_answer(readings[0], 2)
        return verdict if is_word else no_answer(sentence.lack, verdict.flaw)
    if sentence.has_rival(chosen, list(found)):
        return no_answer(Reason.RIVALS, Flaw.NOT_ONE_WORD)
    return found[chosen]


def judge_word(how: AnyWord | BestWord | MostWords, said: Tokens, spoken: bool) -> Verdict:
    if spoken:
        said = in_words(said)
    word = "".join(said)
    if len(said) > 1 and not (spoken and len(said) == 2 and spelling.is_word(word)):
        return wrong(" ".join(said), Flaw.NOT_ONE_WORD)
    if is_given(how.rule, word):
        return wrong(word, Flaw.IN_THE_QUESTION)
    spellings = (word, *words.homophones(word)) if spoken else (word,)
    return best([_score(how, spelled) for spelled in spellings])


def _score(how: AnyWord | BestWord | MostWords, word: str) -> Verdict:
    if not spelling.is_word(word):
        return wrong(word, Flaw.NOT_A_WORD, near=fits(how.rule, word))
    if not _meets(how, word):
        return wrong(word, Flaw.BREAKS_RULE)
    if not isinstance(how, BestWord):
        return right(word, Reason.MEETS_RULE)
    if how.measure is Measure.MOST_OF_LETTER:
        count = word.count(how.letter)
        return right(word, Reason.MEETS_RULE, count) if count else wrong(word, Flaw.BREAKS_RULE)
    return right(
        word, Reason.MEETS_RULE, len(word) if how.measure is Measure.LONGEST else -len(word)
    )


def _meets(how: AnyWord | BestWord | MostWords, word: str) -> bool:
    if fits(how.rule, word):
        return True
    if not how.rule.rhymes or words.pronunciations(word):
        return False
    # With no sound on file, SCRUFF rhymes with ENOUGH because it is spelled like STUFF.
    return any(fits(msgspec.structs.replace(how.rule, rhymes=s), word) for s in how.samples)
