"""A Wordie Wars turn: the dice, the question and the cards won."""

from msgspec.structs import replace

from wordline.decks.question import Category
from wordline.decks.source import QuestionSource
from wordline.engine.game import Event, Pass, Step, TimeUp, chance
from wordline.games.wars import events, letters
from wordline.games.wars.state import Answering, Choose, Choosing, Wars

_FACES = (*Category, None)


def roll(game: Wars, first: int, questions: QuestionSource, *news: Event) -> Step[Wars]:
    """Start the turn of the first seat from `first` on that is present."""
    ring = game.present or game.seated
    roller = next((seat for seat in ring if seat >= first), ring[0])
    dice = game.dice("roll")
    face, count = dice.choice(_FACES), dice.randint(1, 6)
    partner = ring[(ring.index(roller) + count) % len(ring)]
    game = replace(
        game,
        roller=roller,
        partner=None if partner == roller else partner,
        category_die=face,
        partner_die=count,
        stage=Choosing(),
        asked=game.asked + 1,
    )
    rolled = events.Rolled(game.team, face, count)
    return Step(_read(game, face, questions) if face else game, (*news, rolled))


def choose(game: Wars, move: Choose | Pass | TimeUp, questions: QuestionSource) -> Step[Wars]:
    chose = isinstance(move, Choose)
    category = move.category if isinstance(move, Choose) else game.dice().choice(list(Category))
    chosen = events.Chosen(game.team, category, by_die=not chose)
    return Step(_read(game, category, questions), (chosen,))


def _read(game: Wars, category: Category, questions: QuestionSource) -> Wars:
    # Nobody hears a question that only bots play, so it uses up neither a pack nor a card.
    aloud = category is Category.VERSUS or game.has_person(game.team)
    if aloud and (own := questions.pack.get(category)):
        count = game.pack_read.get(category, 0)
        order = chance(game.seed, category).sample(range(len(own)), len(own))
        question = own[order[count % len(own)]]
        game = replace(game, pack_read={**game.pack_read, category: count + 1})
    else:
        top = game.cards_read % len(game.cards)
        in_order = (card % questions.cards for card in game.cards[top:] + game.cards[:top])
        card = questions._replace(met=game.met).freshest(in_order, category, game.heard, game.level)
        question = questions.question(card, category)
        heard = questions.after_hearing(game.heard, category, card) if aloud else game.heard
        game = replace(game, cards_read=game.cards_read + 1, heard=heard)
    return replace(game, stage=Answering(question), asked=game.asked + 1)


def takers(team: tuple[int, ...]) -> tuple[int, ...]:
    """A card each, or two when solo."""
    return team if len(team) == 2 else team * 2


def draw(game: Wars, seats: tuple[int, ...]) -> Step[Wars]:
    hands, pile, decks = list(game.hands), game.pile, game.decks
    draws: dict[int, str] = {}
    for seat in (seat for seat in seats if seat not in game.gone):
        if not pile:
            pile, decks = letters.shuffled(game.dice("deck")), decks + 1
        card, pile = pile[0], pile[1:]
        hands[seat] += card
        draws[seat] = draws.get(seat, "") + card
    game = replace(game, hands=tuple(hands), pile=pile, decks=decks)
    return Step(game, (events.Drew(draws),) if draws else ())
