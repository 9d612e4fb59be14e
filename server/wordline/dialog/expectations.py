"""What a game expects now, as data. It drives hints, the keypad, ranking and read-backs."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from wordline import hearing
from wordline.decks.question import Form, Question
from wordline.dialog import commands
from wordline.dialog.commands import Command
from wordline.dialog.prompts import Say
from wordline.engine.game import Refusal
from wordline.language import numbers
from wordline.language.text import tokens


@dataclass(frozen=True)
class AWord:
    """A word that the rules allow."""

    vocabulary: Callable[[], hearing.Vocabulary]
    fault: Callable[[str], Refusal | None]
    is_legal: Callable[[str], bool]  # The same as having no fault, but quick to say no.
    everyday: Callable[[], Iterable[str]]  # The legal words that people know.
    is_final: Callable[[str], bool]  # Playing it couldn't be taken back.
    form = Form.WORD


@dataclass(frozen=True)
class AnAnswer:
    question: Question

    @property
    def form(self) -> Form:
        return self.question.form


@dataclass(frozen=True)
class OneOf:
    """A choice, by name or by its place in the list."""

    ways: Mapping[str, Sequence[str]]  # Each choice, and how people say it.
    explained_by: str = ""  # The command that says what they mean.
    form = Form.PICK

    def chosen(self, text: str) -> str | None:
        said = commands.choice_in(text)
        place = numbers.number(said[0]) if len(said) == 1 else None
        if place and place <= len(self.ways):
            return list(self.ways)[place - 1]
        return next((name for name, ways in self.ways.items() if " ".join(said) in ways), None)

    def mentioned(self, text: str) -> str | None:
        """The choice that a sentence names, if it names only one."""
        said = f" {' '.join(tokens(text))} "
        named = [name for name, ways in self.ways.items() if any(f" {w} " in said for w in ways)]
        return named[0] if len(named) == 1 else None


@dataclass(frozen=True)
class FromLetters:
    """A word made from a player's own letters, which may be laid down at any time."""

    verb: str
    hands: Mapping[str, str]  # By the name of each player on this phone.
    shortest: int
    everyday: Callable[[str], Sequence[str]]  # The words in a hand.
    to_beat: str = ""  # Once there is such a word, any move is taken for one of these.

    @property
    def possible(self) -> bool:
        return any(len(hand) >= self.shortest for hand in self.hands.values())

    @property
    def hold_a_word(self) -> bool:
        return self.possible and any(map(self.everyday, self.hands.values()))

    def holder(self, word: str, who: str = "") -> str | None:
        """The first player whose letters make the word. With `who`, only that one may."""
        needed = Counter(word)
        holders = (
            n for n, hand in self.hands.items() if who in ("", n) and needed <= Counter(hand)
        )
        return next(holders, None) if len(word) >= self.shortest else None


@dataclass(frozen=True)
class Undo:
    """The phone's own words, the last of which it may take back."""

    words: frozenset[str]
    last: Callable[[], str]  # The one that would go, which is none after a pass.
    before: Callable[[], AWord | None]  # What would be expected once it was taken back.


@dataclass(frozen=True)
class Expecting:
    move: AWord | AnAnswer | OneOf | None = None  # What this phone is being asked for.
    cue: Say = field(default=Say("call.cue.none"))  # The few words that ask for it, by call.
    verbs: tuple[str, ...] = ()  # The game's own commands that make sense now.
    costly: tuple[str, ...] = ()  # Commands that would do more harm than usual just now.
    on_yes: Command | None = None  # What a plain yes would mean.
    same_as: Mapping[str, str] = field(default_factory=dict)  # Intents that come to another now.
    letters: FromLetters | None = None
    undo: Undo | None = None
    closed_book: bool = False  # This phone's side has a question open, so there is no dictionary.
    overheard: Question | None = None  # Another side's question, which may be guessed at for fun.

    @property
    def question(self) -> Question | None:
        return self.move.question if isinstance(self.move, AnAnswer) else None

    @property
    def may_lay_down(self) -> bool:
        return self.letters is not None and self.letters.possible
