"""A question and the judges it can carry.

A live game stores a copy of its open question, so these structs hold only what play needs,
and their field names and tags must stay readable by later versions.
"""

from enum import StrEnum

import msgspec

LIST_LIMIT = 5


class Category(StrEnum):
    PROOFER = "Proofer"
    WRIGHT = "Word Wright"
    REX = "Thesaurus Rex"
    VERSUS = "Us vs. Them"
    NERD = "Word Nerd"


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Form(StrEnum):
    """What an answer looks like."""

    WORD = "word"
    LETTERS = "letters"  # Spelling is the point: by voice it needs letters.
    LETTER = "letter"
    NUMBER = "number"
    PICK = "pick"
    PHRASE = "phrase"
    LIST = "list"  # Up to LIST_LIMIT words.


class Spelling(StrEnum):
    """How much the spelling of a fixed answer matters."""

    LOOSE = "loose"  # One typo is forgiven.
    EXACT = "exact"  # No typos, but a caller may say the word.
    SPELLED = "spelled"  # No typos, and a caller must give the letters.


class Shape(StrEnum):
    """A property of a whole word that a rule can ask for."""

    PALINDROME = "palindrome"
    DOUBLE = "double letter"
    TWO_DOUBLES = "two doubles"
    SAME_ENDS = "same ends"
    NO_REPEATS = "no repeats"
    ALPHABETICAL = "alphabetical"
    BACKWARDS = "reverse alphabetical"
    ONE_VOWEL = "one vowel"
    ALL_VOWELS = "all vowels"
    THREE_VOWELS = "three vowels running"
    FOUR_CONSONANTS = "four consonants running"
    REVERSIBLE = "reversible"


class Rule(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Conditions on a word, in lower case. A word must meet all that are set."""

    starts: str = ""
    ends: str = ""
    contains: str = ""
    pattern: str = ""  # "b_n_": an underscore is any one letter.
    length: int = 0
    min_length: int = 0
    uses: str = ""
    without: str = ""
    letters_of: str = ""
    anagram: str = ""
    change: str = ""
    add: str = ""
    behead: str = ""
    reverse: str = ""
    hidden_in: str = ""
    rhymes: str = ""
    sounds_like: str = ""
    total: int = 0  # With A = 1 to Z = 26.
    shape: Shape | None = None


class _Judge(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    """Tags the judges, so that a stored question decodes to the right one."""


class Fixed(_Judge, frozen=True, tag="fixed"):
    """A closed set of words, phrases, letters or numbers (in digits)."""

    answers: tuple[str, ...]
    spelling: Spelling = Spelling.LOOSE
    decoys: tuple[str, ...] = ()  # Tempting wrong answers, for bots.


class Pick(_Judge, frozen=True, tag="pick"):
    options: tuple[str, ...]
    right: int  # Counted from 1, as players do.
    stem: str = ""  # When the options are endings, the word they finish.
    spelled: bool = False  # The options differ only in spelling, so a caller must give a number.
    also: tuple[int, ...] = ()  # Other options that are right.

    @property
    def by_letters(self) -> bool:
        """Whether the options are spellings or endings, which a voice can't tell apart."""
        return self.spelled or bool(self.stem)


class AnyWord(_Judge, frozen=True, tag="any"):
    """Any dictionary word that meets the rule."""

    rule: Rule
    samples: tuple[str, ...]  # Right answers, for bots.


class Measure(StrEnum):
    LONGEST = "longest"
    SHORTEST = "shortest"
    MOST_OF_LETTER = "most of a letter"


class BestWord(_Judge, frozen=True, tag="best"):
    """One word that meets the rule, ranked by a measure."""

    rule: Rule
    samples: tuple[str, ...]
    measure: Measure
    letter: str = ""


class MostWords(_Judge, frozen=True, tag="most"):
    """A list, with a point for each word that meets the rule."""

    rule: Rule
    samples: tuple[str, ...]


class MostMembers(_Judge, frozen=True, tag="members"):
    """A list, with a point for each member of a closed set. A member may have several names."""

    members: tuple[tuple[str, ...], ...]


class Nearest(_Judge, frozen=True, tag="nearest"):
    target: int


Judge = Fixed | Pick | AnyWord | BestWord | MostWords | MostMembers | Nearest


class Question(msgspec.Struct, frozen=True):
    """`text` and `spoken` are complete: a pick's numbered options are already in both."""

    id: str
    category: Category
    text: str
    spoken: str
    answer: str  # One right answer as texted after PLAY; for a pick, its number.
    why: str
    level: Level
    judge: Judge
    topic: str = ""  # A teacher's own name for the category.

    @property
    def form(self) -> Form:
        match self.judge:
            case Pick():
                return Form.PICK
            case Nearest():
                return Form.NUMBER
            case MostWords() | MostMembers():
                return Form.LIST
            case Fixed(answers) if all(a.isascii() and a.isdigit() for a in answers):
                return Form.NUMBER
            case Fixed(answers) if all(len(a) == 1 and a.isalpha() for a in answers):
                return Form.LETTER
            case Fixed(spelling=Spelling.SPELLED):
                return Form.LETTERS
            case Fixed(answers) if " " in answers[0]:
                return Form.PHRASE
            case _:
                return Form.WORD

    @property
    def is_contest(self) -> bool:
        """Entries are sealed and then ranked, so almost any is "right" and none is told so."""
        return self.category is Category.VERSUS

    @property
    def tests_spelling(self) -> bool:
        return self.category is Category.PROOFER

    @property
    def options(self) -> tuple[str, ...]:
        return self.judge.options if isinstance(self.judge, Pick) else ()

    def option(self, answer: str) -> str:
        """The option that an answer gives the number of, if it does."""
        is_numbered = answer.isdigit() and 0 < int(answer) <= len(self.options)
        return self.options[int(answer) - 1] if is_numbered else ""

    @property
    def solution(self) -> str:
        """The answer as announced to players."""
        if isinstance(self.judge, Pick):
            return self.judge.stem + self.judge.options[self.judge.right - 1]
        return self.answer
