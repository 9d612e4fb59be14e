"""The words that people put round an answer, by the part that each plays."""

import re
from functools import lru_cache

from wordline.decks import spelling
from wordline.decks.answers import Tokens
from wordline.language.fillers import GRUNT
from wordline.language.numbers import numeral


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the my your ur our their his her some")
JOINERS = _words("and or nor plus then also maybe um uh a an the")
# An answer may come next, whatever came before.
CUES = _words(
    """its thats itd itll theyre hes shes theres be say says saying said think thinks thought
    thinking guess guessing reckon reckons believe bet mean means meant answer word called named
    spelled spelt pick choose try go going with get got gets gives makes make becomes become needs
    want wants wanted use put count counted maybe perhaps probably prob probs prolly definitely
    def obviously clearly surely gotta equals like about around roughly approximately into lock"""
)
REPORTS = _words("says said thinks think reckons reckon")
LINKS = _words("is are was were has have had does")
DENIALS = _words("not isnt arent wasnt aint never cant cannot couldnt dont doesnt wouldnt neither")
EXPLAINERS = _words("because cause cuz coz bc since as like which unless")
CONCLUSIONS = _words("so equals makes becomes therefore altogether")
# A clause with one of these is about the people, unless a cue follows.
PERSONAL = _words("im am me youre us where wheres when why whos whose thank brb gtg")
OBJECTS = _words("me us him them up off out down tonight today tomorrow later soon sometime")
# Never an answer on their own, unless they are right.
CHAT = (
    _words(
        """i you u your we my it its is are was this that what who how on in at to of do no so
        hang wait know idea sec hello hi hey there ok okay k kk thanks thx ty yes yea yeah yep yup
        ya yah nah nope lol lmao omg idk dunno oh ooh oooh ah aha ha heh hehe wow ugh huh duh oops
        whoa yay meh eh er sorry please pls plz bye sure alright xd hm mm mmm imo tbh btw"""
    )
    | PERSONAL
    | DENIALS
)
_OTHER = _words(
    """id ill ive weve wed he she they these those here whats lets will would could should must
    might may can shall did been being gonna wanna for from by if but than though although well
    just only exactly really actually totally certainly possibly likely pretty quite very too
    still even again now rather instead anyway honestly literally basically simply always kind
    sort kinda sorta something thing things stuff whatever one ones all both each any more much
    lot bit ish final right correct wrong course positive certain sounds seems looks feel feels
    remember hope suppose good great nice cool fine luck job game done played everyone everybody
    guys folks team back hard easy peasy tough tricky simple obvious question hurry hold come fun
    funny knows knew clue see let morning night turn point best choice option number letter
    letters spell spelling missing extra change replace swap fix supposed looking talking give
    take man dude mate buddy gosh boy dear kid god geez jeez goodness shoot darn yikes nothing
    either mind clever cute silly awesome classic neat sneaky ready love yum yummy mistaken else
    other others rest wild total works fits after before"""
)
_ALL = ARTICLES | JOINERS | CUES | LINKS | EXPLAINERS | CONCLUSIONS | OBJECTS | CHAT | _OTHER
_NOISE = re.compile(rf"{GRUNT}|a?(ha){{2,}}h?|o+h+|a+h+|lo+l")

# Each ends a clause and says nothing, though most look like a denial.
ASIDES = re.compile(
    r"\b((not|dont|cant|never) (\w+ )?(sure|know|certain|remember|positive|mistaken|wrong)( if)?"
    r"|no (idea|clue|doubt)|(isnt|wouldnt|wasnt) (it|that)|is it not|why not|(?<!anything )but"
    r"|or (something|so|whatever|not)( like that)?|or am i wrong|let me( (try|see))?"
    r"|(to|for) me|for the win|shot in the dark|top of my head|(my )?first (thought|guess)"
    r"|give me(?! an? (min|sec|mo|hint|clue|break))"
    r"|put me down for|i love (that|this|those|these|them|it))\b"
)
# A clause that opens so is addressed to somebody, whatever it goes on to name.
ADDRESSES = re.compile(
    r"\b((can|could|did|do|will|are|have) (you|u|we)|(i|we) (was|were)|we should|you go|wheres?"
    r"|be there)\b(?!.* (say|mean|think|thinking|gonna|going|looking|go with)\b)"
)
CORRECTIONS = re.compile(
    r"\b(no (wait|sorry|actually)|(wait|actually) no|i meant?|(scratch|make) that|actually)\b"
)


@lru_cache(maxsize=4096)
def is_talk(word: str) -> bool:
    return word in _ALL or _NOISE.fullmatch(word) is not None


def is_chat(said: Tokens) -> bool:
    """Whether these words, with nothing round them, are talk: "yea", "good luck"."""
    if len(said) == 1:
        return said[0] in CHAT or _NOISE.fullmatch(said[0]) is not None
    small = sum(word in CHAT or word in OBJECTS for word in said)
    return 2 * small >= len(said) or all(map(is_talk, said))


def could_answer(said: Tokens, room: int, *, digits: bool = False) -> bool:
    """Whether these words could be a whole answer of at most `room` words."""
    return (
        0 < len(said) <= room
        and not is_chat(said)
        and all(
            spelling.is_wordlike(word)
            or (
                digits
                and (not word.isalpha() or numeral(word) is not None or word.startswith("ww"))
            )
            for word in said
        )
    )
