"""Playing Axe-a-Word in a test."""

from random import Random

from wordline.engine.game import Pass, Refusal, Step
from wordline.games.axe import lexicon, rules
from wordline.games.axe.state import Options, Play

ORDERS = [{}, {"die": True}, {"forwards": True}, {"backwards": True}]
ORDERS += [{"die": True, "forwards": True}]
LENGTHS = [{}, *({kind: n} for kind in ("minimum", "exact") for n in range(2, 11))]
LENGTHS += [{"minimum": 3, "exact": 5}]
EVERY_MIX = [
    Options(**order, **length, own_lists=own_lists)
    for length in LENGTHS
    for order in ORDERS
    for own_lists in (False, True)
]


class LoadedDie(Random):
    def __init__(self, face):
        super().__init__()
        self.face = face

    def randint(self, a, b):
        return self.face


class Sheet:
    """A game in progress, with the events of its last move."""

    def __init__(self, seats=2, *, roll=None, first=0, left=lexicon.CONSONANTS, **options):
        options = Options(die=bool(roll), **options)
        self.game, self.events = rules.start(
            seats, options, LoadedDie(roll), first=first, left=lexicon.mask(left)
        )

    @property
    def turn(self):
        return self.game.position.turn

    @property
    def initial(self):
        return self.game.position.initial

    @property
    def left(self):
        return lexicon.consonants(self.game.left)

    def play(self, words):
        """Play words in turn. A dash is a pass."""
        for word in words.split():
            self.move(Pass() if word == "-" else Play(word))
        return self

    def move(self, move, seat=None):
        self.game, self.events = made(self.game, move, seat)
        return self

    def refusal(self, move, seat=None):
        move = Play(move) if isinstance(move, str) else move
        refused = rules.step(self.game, self.turn if seat is None else seat, move)
        assert isinstance(refused, Refusal), refused
        return refused


def made(game, move, seat=None):
    stepped = rules.step(game, game.position.turn if seat is None else seat, move)
    assert isinstance(stepped, Step), (move, stepped)
    return stepped
