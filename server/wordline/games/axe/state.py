"""An Axe-a-Word game as it is stored, and its moves and events."""

from msgspec import Struct

from wordline.engine.game import Event, Leave, Pass, Refusal, Skip, TimeUp, refuse
from wordline.games.axe.lexicon import LONGEST, WordFilter

MAX_SEATS = 4
LENGTHS = range(2, 11)


class Options(Struct, frozen=True, omit_defaults=True):
    die: bool = False  # A
    forwards: bool = False  # B
    backwards: bool = False  # C
    minimum: int | None = None  # D
    exact: int | None = None  # E
    own_lists: bool = False  # F

    @property
    def direction(self) -> int:
        return self.forwards - self.backwards

    def clash(self) -> Refusal | None:
        """Why these options can't be played together, if they can't."""
        if any(n is not None and n not in LENGTHS for n in (self.minimum, self.exact)):
            return refuse("bad_length", shortest=LENGTHS[0], longest=LENGTHS[-1])
        if self.backwards and (self.forwards or self.die):
            return refuse("orders_clash", option="B" if self.forwards else "A")
        if self.exact and self.minimum and self.exact < self.minimum:
            return refuse("lengths_clash", exact=self.exact, minimum=self.minimum)
        return None

    def word_filter(self, initial: str = "", *, everyday: bool = False) -> WordFilter:
        return WordFilter(self.exact or self.minimum or 1, self.exact or LONGEST, initial, everyday)


class Position(Struct, frozen=True, array_like=True):
    """Everything that decides which moves are legal."""

    lists: tuple[int, ...]  # The free consonants: one list, or under option F one a seat.
    turn: int
    initial: str = ""  # The required first letter, if any.
    slots: int = 0  # Under option A, how many more required initials follow this one.
    passed: tuple[int, ...] = ()  # Who has passed in this round.
    stalled: bool = False  # Everybody passed in the round before, too.

    def left(self, seat: int) -> int:
        return self.lists[seat % len(self.lists)]


class Move(Struct, frozen=True, array_like=True):
    """A line on the score sheet."""

    seat: int
    word: str  # Empty for a pass or a skip.
    before: Position
    skipped: bool = False  # The player was not there to pass.


class Match(Struct, frozen=True, omit_defaults=True):
    """Two legs on one score sheet."""

    second_board: Position
    second_from: int | None = None  # How many moves the first leg took, once it is over.


class Axe(Struct, frozen=True, omit_defaults=True, tag="axe"):
    seats: int
    options: Options
    position: Position
    moves: tuple[Move, ...] = ()
    gone: tuple[int, ...] = ()
    asked: int = 0
    over: bool = False
    match: Match | None = None
    most_words: int | None = None  # The game ends once so many are played.
    retaken: tuple[int, ...] = ()  # The places in `moves` that have had their one take-back.

    @property
    def left(self) -> int:
        """The consonants free to the seat whose turn it is."""
        return self.position.left(self.position.turn)

    @property
    def seated(self) -> list[int]:
        return [seat for seat in range(self.seats) if seat not in self.gone]

    @property
    def leg(self) -> tuple[Move, ...]:
        """The moves made on the present board."""
        return self.moves[self.match.second_from :] if self.match else self.moves

    @property
    def has_leg_to_come(self) -> bool:
        return self.match is not None and self.match.second_from is None and not self.gone

    @property
    def played(self) -> list[str]:
        return [move.word for move in self.leg if move.word]

    @property
    def scores(self) -> list[int]:
        scores = [0] * self.seats
        for move in self.moves:
            scores[move.seat] += len(move.word)
        return scores

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over:
            return ()
        scores = {seat: score for seat, score in enumerate(self.scores) if seat not in self.gone}
        return tuple(seat for seat, score in scores.items() if score == max(scores.values()))

    def words(self, seat: int) -> list[str]:
        return [move.word for move in self.moves if move.word and move.seat == seat]


class Play(Struct, frozen=True):
    word: str


class TakeBack(Struct, frozen=True):
    """Undo the seat's last move, and the replies of these bots."""

    bots: tuple[int, ...] = ()
    result_told: bool = False  # Other people know how the game ended.


AxeMove = Play | Pass | Skip | TimeUp | Leave | TakeBack


class DieRolled(Event, frozen=True):
    die: int


class Played(Event, frozen=True):
    seat: int
    word: str
    number: int


class Passed(Event, frozen=True):
    seat: int


class InitialsSkipped(Event, frozen=True):
    letters: str


class TakenBack(Event, frozen=True):
    seat: int
    word: str


class LegEnded(Event, frozen=True):
    """The first leg of a match is over, and the second has begun."""

    scores: tuple[int, ...]
    opener: int


class Ended(Event, frozen=True):
    why: str  # "swept", "passed", "stuck", or "spent" when no more words are allowed.


class Placed(Event, frozen=True):
    """Where a counted try at the daily puzzle stands."""

    place: int
    players: int
    level: bool
