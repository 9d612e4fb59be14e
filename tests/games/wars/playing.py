"""Playing Wordie Wars in a test, with loaded dice and questions whose answers are known."""

from itertools import count

from msgspec.structs import replace

from wordline.decks.question import Category, Fixed, Level, Nearest, Question
from wordline.decks.source import QuestionSource
from wordline.engine.game import Refusal, Step
from wordline.games.wars import bots, rules

ANN, BEN, CAL, DEE = range(4)


def question(card, category):
    """The answer is CAT, or in Us vs. Them the nearest to 100."""
    contest = category is Category.VERSUS
    judge, answer = (Nearest(100), "100") if contest else (Fixed(("cat",)), "cat")
    return Question(str(card), category, "Well?", "Well?", answer, "It is.", Level.EASY, judge)


BOX = QuestionSource(150, question)


class Table:
    """A game in which Ann has just rolled this category and partner die."""

    def __init__(self, category=Category.NERD, die=1, *, seats=4, hands=(), box=BOX, **setup):
        self.box = box
        started = (rules.start(seats, seed, box, **setup) for seed in count())
        self.game, self.events = next(
            step
            for step in started
            if (step.state.category_die, step.state.partner_die) == (category, die)
        )
        self.set(hands=(*hands, *[""] * (seats - len(hands))))

    @property
    def ask(self):
        return rules.ask(self.game)

    @property
    def cards(self):
        return [len(hand) for hand in self.game.hands]

    def set(self, **fields):
        self.game = replace(self.game, **fields)
        return self

    def move(self, seat, move):
        stepped = rules.step(self.game, seat, move, self.box)
        assert isinstance(stepped, Step), (seat, move, stepped)
        self.game, self.events = stepped
        return self

    def bot_moves(self):
        seat, move = bots.next_move(self.game, self.ask, {})
        self.move(seat, move)
        return seat, move

    def refusal(self, seat, move):
        before = repr(self.game)
        refused = rules.step(self.game, seat, move, self.box)
        assert isinstance(refused, Refusal), refused
        assert repr(self.game) == before
        return refused.reason

    def told(self, kind):
        """The last move's one event of this kind."""
        (event,) = (event for event in self.events if isinstance(event, kind))
        return event
