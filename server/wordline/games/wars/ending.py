"""How Wordie Wars ends: going out, the challenge and the scoop."""

from msgspec.structs import replace

from wordline import words
from wordline.decks.source import QuestionSource
from wordline.engine.game import Event, Refusal, Step, refuse
from wordline.games.wars import events, letters, turns
from wordline.games.wars.state import Challenging, Entry, Over, Scooping, Wars


def fault(game: Wars, seat: int, word: str) -> Refusal | None:
    """Why the seat can't lay down this word. Whether it is a word is left to a challenge."""
    if words.is_offensive(word):
        return refuse("offensive")
    if len(word) < letters.SHORTEST_WORD:
        return refuse("too_short", word=word, length=letters.SHORTEST_WORD)
    if lacking := letters.lacking(game.hands[seat], word):
        hand = letters.in_order(game.hands[seat])
        not_held = refuse("cards_not_held", word=word, lacking=lacking, hand=hand)
        return replace(not_held, off_by=len(lacking))
    if word in game.eliminated:
        return refuse("word_eliminated", word=word)
    return None


def go_out(game: Wars, seat: int, word: str) -> Step[Wars]:
    game = replace(game, stage=Scooping(seat, word), dispute=None, asked=game.asked + 1)
    return Step(game, (events.WentOut(seat, word),))


def scoopers(game: Wars, scoop: Scooping) -> list[int]:
    """The seats that have yet to enter a word or pass."""
    done = [scoop.seat, *(entry.seat for entry in scoop.entries)]
    return [seat for seat in game.seated if seat not in done]


def enter(game: Wars, scoop: Scooping, seat: int, word: str, *news: Event) -> Step[Wars] | Refusal:
    """Enter a word in the scoop, or with an empty one, pass."""
    if seat == scoop.seat:
        return refuse("already_out", word=scoop.word)
    if word and not _in_a_dictionary(word):
        return refuse("not_a_word", word=word)
    earlier = next((entry for entry in scoop.entries if entry.seat == seat), None)
    if earlier and len(earlier.answer) >= len(word):
        return refuse("no_improvement", word=earlier.answer)
    others = (entry for entry in scoop.entries if entry.seat != seat)
    scoop = replace(scoop, entries=(*others, Entry(seat, word)))
    return close_if_complete(game, scoop, *(news or [events.Sealed(seat, word)]))


def close_if_complete(game: Wars, scoop: Scooping, *news: Event) -> Step[Wars]:
    if scoopers(game, scoop):
        return Step(replace(game, stage=scoop), news)
    scoops = {e.seat: e.answer for e in scoop.entries if e.answer and e.seat not in game.gone}
    best = max(scoop.word, *scoops.values(), "", key=len)
    winners: tuple[int, ...] = (scoop.seat,)
    if len(best) > len(scoop.word):
        winners = tuple(sorted(seat for seat, word in scoops.items() if len(word) == len(best)))
    game = replace(game, stage=Over(winners, best), asked=game.asked + 1)
    return Step(game, (*news, events.Ended(scoop.seat, scoop.word, scoops)))


def challenge(
    game: Wars, scoop: Scooping, seat: int, questions: QuestionSource
) -> Step[Wars] | Refusal:
    if seat == scoop.seat:
        return refuse("own_word")
    if scoop.upheld:
        return refuse("word_stands", word=scoop.word)
    if seat not in scoopers(game, scoop):
        return refuse("too_late_to_challenge")
    found = _in_a_dictionary(scoop.word)
    challenged = events.Challenged(seat, scoop.word, found)
    if found:
        return Step(replace(game, stage=replace(scoop, upheld=True)), (challenged,))
    if isinstance(game.stage, Challenging):
        if seat in game.stage.challengers:
            return refuse("under_challenge", word=scoop.word)
        joined = Challenging(scoop, (*game.stage.challengers, seat))
        return Step(replace(game, stage=joined), (challenged,))
    challengers: tuple[int, ...] = (seat,)
    if seat in game.bots:  # A bot is always first to challenge, so it does so for the people too.
        challengers = tuple(s for s in game.present if s != scoop.seat and s not in game.bots)
    if not challengers:
        return eliminate(game, scoop, questions, challenged)
    game = replace(game, stage=Challenging(scoop, challengers), asked=game.asked + 1)
    return Step(game, (challenged,))


def allow_word(game: Wars, stage: Challenging, seat: int) -> Step[Wars] | Refusal:
    if seat not in stage.challengers:
        return refuse("not_the_challenger")
    game = replace(game, asked=game.asked + 1)
    allowed = events.WordAllowed(seat, stage.scoop.word)
    return close_if_complete(game, replace(stage.scoop, upheld=True), allowed)


def stand_down(game: Wars, stage: Challenging, seat: int, questions: QuestionSource) -> Step[Wars]:
    """The player concedes, or a challenger will not allow the word."""
    challengers = tuple(other for other in stage.challengers if other != seat)
    if seat == stage.scoop.seat or not challengers:
        return eliminate(game, stage.scoop, questions)
    return Step(replace(game, stage=Challenging(stage.scoop, challengers)))


def eliminate(game: Wars, scoop: Scooping, questions: QuestionSource, *news: Event) -> Step[Wars]:
    game = replace(game, eliminated=(*game.eliminated, scoop.word))
    return turns.roll(
        game, game.roller, questions, *news, events.Eliminated(scoop.seat, scoop.word)
    )


def _in_a_dictionary(word: str) -> bool:
    return words.is_word(word) or words.in_second_dictionary(word)
