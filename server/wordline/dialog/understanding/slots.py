"""Picking out the word, name, letter or game that a sentence is about."""

from wordline.dialog import people, wishes
from wordline.dialog.commands import WORDINGS, Verb, parse
from wordline.dialog.understanding import corrections, newcomers, others
from wordline.dialog.understanding.reading import Chance
from wordline.dialog.understanding.utterance import Utterance
from wordline.language import intents
from wordline.language.letters import letter_named
from wordline.language.text import one_word, tokens


def about(said: Utterance, verb: str) -> str:
    """What goes with this verb: the first of its slots that the sentence fills."""
    return next(filter(None, (found(said, slot) for slot in WORDINGS["slots"].get(verb, ()))), "")


def found(said: Utterance, slot: str) -> str:
    """What the sentence holds of one kind of thing, or nothing."""
    match slot:
        case "text":
            return said.text
        case "game":
            return wishes.game_in(said.text, said.context) or ""
        case "bot":
            return said.text if people.strength_in(said.tokens) else ""
        case "everyone" | "vowels":
            return slot if set(said.tokens) & set(WORDINGS[slot]) else ""
        case "seat":
            return others.named(said)
        case "whoever is asked" if said.playing and others.are_mentioned(said):
            return said.context.view.asked_by_name  # "Take her out of the game".
        case "newcomers":
            return newcomers.named(said)
        case "name":
            name = people.without_an_aside(intents.pick(said.text, slot))
            return name if people.could_be_name(name) else ""
        case "word":
            picked = corrections.word_in(said) or _set_apart(said)
            if picked.lower() == Verb.PLAY and said.means(Verb.PLAY, chance=Chance.ANY):
                return ""  # It marks the word, which is missing.
            return one_word(picked) or " ".join(tokens(picked)).removeprefix(f"{Verb.PLAY} ")
        case "letter":
            written = [token for token in said.tokens if len(token) == 1 and token not in "ai"]
            picked = intents.pick(said.text, slot)  # It may be a letter's name, such as "bee".
            if len(picked) > 1 and (written or not letter_named(picked)):
                return next(iter(written), "")
            return picked
    return ""


def _set_apart(said: Utterance) -> str:
    """The word that stands by itself in "twangle, is that a word"."""
    alone = (one_word(each) for each in said.clauses if parse(each).verb == Verb.WORDS)
    return next(filter(None, alone), "") if said.clauses[1:] and said.means(Verb.DEFINE) else ""
