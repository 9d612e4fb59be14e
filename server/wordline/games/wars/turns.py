"""A Wordie Wars turn: the dice, the question, the answers and the cards won."""

from msgspec.structs import replace

from wordline.decks import met
from wordline.decks.judges import judge, looks_like_answer
from wordline.decks.question import Category
from wordline.decks.source import QuestionSource
from wordline.engine.game import Event, Pass, Refusal, Skip, Step, TimeUp, chance, refuse
from wordline.games.wars import events, letters
from wordline.games.wars.state import (
    Agree,
    Answer,
    Answering,
    Choose,
    Choosing,
    Dispute,
    Entry,
    Wars,
)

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


def answerers(game: Wars, stage: Answering) -> list[int]:
    """The seats whose answer is still wanted, the roller first."""
    rivals = [seat for seat in game.seated if seat not in game.team] if stage.contest else []
    entered = [entry.seat for entry in stage.entries]
    return [seat for seat in (game.roller, *rivals) if seat not in entered]


def answer(
    game: Wars,
    stage: Answering,
    seat: int,
    move: Answer | Agree | Pass | TimeUp | Skip,
    questions: QuestionSource,
) -> Step[Wars] | Refusal:
    suggesting = seat == game.partner
    if (game.roller if suggesting else seat) not in answerers(game, stage):
        return refuse(
            "already_answered" if stage.contest else "not_your_question", seat=game.roller
        )
    entry = Entry(seat)
    if isinstance(move, Answer):
        if not looks_like_answer(stage.question, move.answer):
            return refuse("not_an_answer", form=stage.question.form)
        entry = Entry(seat, move.answer, move.spoken)
    elif isinstance(move, Agree | TimeUp):
        if seat == game.roller and stage.suggestion and stage.suggestion.answer:
            entry = replace(stage.suggestion, seat=seat)
        elif isinstance(move, Agree):
            return refuse("nothing_to_agree")

    if suggesting:
        game = replace(game, stage=replace(stage, suggestion=entry))
        if isinstance(move, TimeUp):
            return Step(game, (events.TimedOut(seat),))
        return Step(game, (events.Suggested(game.team, entry.answer),))
    if not stage.contest:
        return _mark(game, stage, entry, questions, timed_out=isinstance(move, TimeUp))
    stage = replace(stage, entries=(*stage.entries, entry))
    told = events.TimedOut(seat) if isinstance(move, TimeUp) else events.Sealed(seat, entry.answer)
    return close_if_complete(replace(game, stage=stage), stage, questions, told)


def close_if_complete(
    game: Wars, stage: Answering, questions: QuestionSource, *news: Event
) -> Step[Wars]:
    """Unseal an Us vs. Them once nobody's answer is wanted."""
    if answerers(game, stage):
        return Step(game, news)
    verdicts = {
        entry.seat: judge(stage.question, entry.answer, spoken=entry.spoken)
        for entry in stage.entries
        if entry.answer and entry.seat not in game.gone
    }
    scores = {seat: verdict.score for seat, verdict in verdicts.items() if verdict.right}
    winners = tuple(sorted(seat for seat in scores if scores[seat] == max(scores.values())))
    if winners == (game.roller,):
        takers = _takers(game.team)
    else:
        takers = tuple(s for w in winners for s in (game.team if w == game.roller else (w,)))
    contested = events.Contested(game.team, stage.question, verdicts, winners)
    game, drew = _draw(replace(game, dispute=None), takers)
    return roll(game, game.roller + 1, questions, *news, contested, *drew)


def allow_answer(game: Wars, seat: int) -> Step[Wars] | Refusal:
    if game.dispute is None:
        return refuse("nothing_to_allow")
    if seat in game.dispute.team:
        return refuse("not_yours_to_allow")
    allowed = events.AnswerAllowed(seat, game.dispute.answer)
    game, drew = _draw(replace(game, dispute=None), _takers(game.dispute.team))
    return Step(game, (allowed, *drew))


def _read(game: Wars, category: Category, questions: QuestionSource) -> Wars:
    # Nobody hears a question that only bots play, so it uses up neither a pack nor a card.
    aloud = category is Category.VERSUS or _has_person(game, game.team)
    if aloud and (own := questions.pack.get(category)):
        count = game.pack_read.get(category, 0)
        order = chance(game.seed, category).sample(range(len(own)), len(own))
        question = own[order[count % len(own)]]
        game = replace(game, pack_read={**game.pack_read, category: count + 1})
    else:
        top = game.cards_read % len(game.cards)
        box = (card % questions.cards for card in game.cards[top:] + game.cards[:top])
        card = questions._replace(met=game.met).freshest(box, category, game.heard, game.level)
        question = questions.question(card, category)
        heard = met.merged(game.heard, met.one(category, card) if aloud else {}, questions.cards)
        game = replace(game, cards_read=game.cards_read + 1, heard=heard)
    return replace(game, stage=Answering(question), asked=game.asked + 1)


def _mark(
    game: Wars, stage: Answering, entry: Entry, questions: QuestionSource, *, timed_out: bool
) -> Step[Wars]:
    verdict = judge(stage.question, entry.answer, spoken=entry.spoken) if entry.answer else None
    right = verdict is not None and verdict.right
    opponents = tuple(seat for seat in game.present if seat not in game.team)
    dispute = None
    if _has_person(game, game.team):  # A bots' turn takes no time, so it ends no dispute.
        if verdict and not right and _has_person(game, opponents):
            dispute = Dispute(game.team, verdict.shown)
        game = replace(game, dispute=dispute)
    answered = events.Answered(game.team, stage.question, verdict, timed_out, dispute is not None)
    game, drew = _draw(game, _takers(game.team) if right else ())
    return roll(game, game.roller + 1, questions, answered, *drew)


def _has_person(game: Wars, seats: tuple[int, ...]) -> bool:
    return any(seat not in game.bots for seat in seats)


def _takers(team: tuple[int, ...]) -> tuple[int, ...]:
    """A card each, or two when solo."""
    return team if len(team) == 2 else team * 2


def _draw(game: Wars, takers: tuple[int, ...]) -> Step[Wars]:
    hands, pile, decks = list(game.hands), game.pile, game.decks
    draws: dict[int, str] = {}
    for seat in (seat for seat in takers if seat not in game.gone):
        if not pile:
            pile, decks = letters.shuffled(game.dice("deck")), decks + 1
        card, pile = pile[0], pile[1:]
        hands[seat] += card
        draws[seat] = draws.get(seat, "") + card
    game = replace(game, hands=tuple(hands), pile=pile, decks=decks)
    return Step(game, (events.Drew(draws),) if draws else ())
