"""The rules of Axe-a-Word."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from string import ascii_lowercase

from msgspec.structs import replace

from wordline import words
from wordline.engine.game import Ask, Event, Leave, Pass, Refusal, Skip, Step, TimeUp, refuse
from wordline.games.axe import lexicon
from wordline.games.axe.state import (
    Axe,
    AxeMove,
    DieRolled,
    Ended,
    InitialsSkipped,
    LegEnded,
    Move,
    Options,
    Passed,
    Play,
    Played,
    Position,
    TakeBack,
    TakenBack,
)


def start(
    seats: int, options: Options, dice: Random, *, first: int = 0, left: int = lexicon.ALL
) -> Step[Axe]:
    position = Position((left,) * (seats if options.own_lists else 1), first)
    events: list[Event] = []
    if options.die:
        die = dice.randint(1, 6)
        position = replace(position, initial=ascii_lowercase[die * 4 - 1], slots=die)
        events.append(DieRolled(die))
    return _hand_to(first, Axe(seats, options, position), events)


def ask(game: Axe) -> Ask | None:
    return None if game.over else Ask(game.asked, "word", (game.position.turn,))


def step(game: Axe, seat: int, move: AxeMove) -> Step[Axe] | Refusal:
    if seat in game.gone:
        return refuse("not_your_seat")
    if isinstance(move, TakeBack):
        return _take_back(game, seat, move)
    if game.over:
        return refuse("game_over")
    if isinstance(move, Leave):
        game = replace(game, gone=(*game.gone, seat))
        return _hand_to(seat, game, []) if seat == game.position.turn else Step(game)
    if seat != game.position.turn:
        return refuse("not_your_turn", seat=game.position.turn)
    if isinstance(move, Play):
        return fault(game, move.word) or _play(game, seat, move.word)
    return _pass(game, seat, move)


def without_passes(game: Axe) -> Axe:
    """Start the round of passes again, so that nobody's coming or going ends the game."""
    return game if game.over else replace(game, position=replace(game.position, passed=()))


def fault(game: Axe, word: str) -> Refusal | None:
    """The reason that `word` can't be played now, if there is one."""
    if words.is_offensive(word):
        return refuse("offensive")
    if word in game.played:
        return refuse("played_before", word=word)
    if len(set(word)) < len(word):
        letter, count = Counter(word).most_common(1)[0]
        return refuse("letter_twice", word=word, letter=letter, count=count)
    if word not in lexicon.needs():
        return refuse("no_consonant" if words.is_word(word) else "not_a_word", word=word)
    if missing := lexicon.needs()[word] & ~game.left:
        return _crossed_off(game, word, next(c for c in word if lexicon.BITS.get(c, 0) & missing))
    return _breaks_an_option(game, word)


def _breaks_an_option(game: Axe, word: str) -> Refusal | None:
    options, initial = game.options, game.position.initial
    if not word.startswith(initial):
        return refuse("wrong_initial", word=word, letter=initial)
    if options.exact and len(word) != options.exact:
        return refuse("wrong_length", word=word, length=options.exact)
    if options.minimum and len(word) < options.minimum:
        return refuse("too_short", word=word, length=options.minimum)
    return None


def legality(game: Axe) -> Callable[[str], bool]:
    """A test for having no fault that is quick enough to put to the whole dictionary."""
    needs, gone, played = lexicon.needs(), ~game.left, set(game.played)
    return lambda word: (
        not needs.get(word, gone) & gone
        and word not in played
        and _breaks_an_option(game, word) is None
    )


def would_end(game: Axe, word: str) -> bool:
    return _play(game, game.position.turn, word).state.over


def legal_words(game: Axe, *, everyday: bool = False) -> Iterator[str]:
    """The words open to the seat whose turn it is."""
    among = game.options.word_filter(game.position.initial, everyday=everyday)
    return _unplayed(game, game.left, among)


def crossed_by(game: Axe, seat: int, letter: str) -> str | None:
    """The word that took a consonant from a seat's list."""
    moves = (move for move in game.leg if move.seat == seat or not game.options.own_lists)
    return next((move.word for move in moves if letter in move.word), None)


def _unplayed(game: Axe, left: int, among: lexicon.WordFilter) -> Iterator[str]:
    played = game.played
    return (word for group in lexicon.groups(left, among) for word in group if word not in played)


def _crossed_off(game: Axe, word: str, letter: str) -> Refusal:
    culprit = crossed_by(game, game.position.turn, letter)
    if culprit is None:
        return refuse("not_dealt", word=word, letter=letter)
    reason = "crossed_off"
    if letter == "y":
        reason = "consonant_y" if lexicon.y_is_consonant(word) else "only_y"
    return refuse(reason, word=word, letter=letter, culprit=culprit)


def _play(game: Axe, seat: int, word: str) -> Step[Axe]:
    before = game.position
    lists = list(before.lists)
    lists[seat % len(lists)] &= ~lexicon.mask(word)
    after = Position(tuple(lists), seat, *_next_initial(game.options, before, word[0]))
    game = replace(game, position=after, moves=(*game.moves, Move(seat, word, before)))
    return _hand_to(seat + 1, game, [Played(seat, word, len(game.played))])


def _pass(game: Axe, seat: int, move: Pass | Skip | TimeUp) -> Step[Axe]:
    before, skipped = game.position, not isinstance(move, Pass)
    moves = (*game.moves, Move(seat, "", before, skipped))
    passed = (*before.passed, seat)
    if isinstance(move, TimeUp) and all(earlier.skipped for earlier in moves[-len(passed) :]):
        passed = ()  # Silence alone never ends a game.
    game = replace(game, position=replace(before, passed=passed), moves=moves)
    return _hand_to(seat + 1, game, [] if skipped else [Passed(seat)])


def _next_initial(options: Options, position: Position, letter: str) -> tuple[str, int]:
    """The initial that follows `letter`, and option A's slots after that."""
    direction = options.direction or (1 if position.slots else 0)
    if not letter or not direction:
        return "", 0
    following = ascii_lowercase[(ascii_lowercase.index(letter) + direction) % 26]
    return following, max(position.slots - 1, 0)


def _hand_to(first: int, game: Axe, events: list[Event]) -> Step[Axe]:
    """Give the turn to the first seat from `first` on that has a word, or end the game."""
    options, position = game.options, game.position

    def has_word(seat: int, initial: str = "") -> bool:
        return any(_unplayed(game, position.left(seat), options.word_filter(initial)))

    def advanced() -> Position:
        initial, slots = _next_initial(options, position, position.initial)
        return replace(position, initial=initial, slots=slots)

    def end(why: str) -> Step[Axe]:
        if game.has_leg_to_come:
            return _second_leg(game, events)
        return Step(replace(game, over=True, asked=game.asked + 1), (*events, Ended(why)))

    order = ((first + offset) % game.seats for offset in range(game.seats))
    turn = next((seat for seat in order if seat not in game.gone and has_word(seat)), None)
    if turn is None:
        return end("stuck" if any(map(position.left, game.seated)) else "swept")
    if len(game.played) == game.most_words:
        return end("spent")
    if turn in position.passed:
        if position.stalled or not (position.initial or options.direction):
            return end("passed")
        position = replace(advanced(), passed=(), stalled=True)
    skipped = ""
    while position.initial and not has_word(turn, position.initial):
        skipped += position.initial
        position = advanced()
    if skipped:
        events.append(InitialsSkipped(skipped))
    game = replace(game, position=replace(position, turn=turn), asked=game.asked + 1)
    return Step(game, tuple(events))


def _second_leg(game: Axe, events: list[Event]) -> Step[Axe]:
    assert game.match
    board, match = game.match.second_board, replace(game.match, second_from=len(game.moves))
    events = [*events, LegEnded(tuple(game.scores), board.turn)]
    return _hand_to(board.turn, replace(game, position=board, match=match), events)


def _take_back(game: Axe, seat: int, request: TakeBack) -> Step[Axe] | Refusal:
    if game.over and request.result_told:
        return refuse("result_is_final")
    made = [(n, move) for n, move in enumerate(game.moves) if not move.skipped]
    by_people = [(n, move) for n, move in made if move.seat not in request.bots]
    if not any(move.seat == seat for _, move in by_people):
        return refuse("nothing_to_take_back")
    place, move = by_people[-1]
    if move.seat != seat:
        return refuse("too_late_to_take_back", seat=move.seat)
    if sum(other not in request.bots for other in game.seated) > 1:
        if place in game.retaken:
            return refuse("one_take_back")
        game = replace(game, retaken=(*game.retaken, place))
    if game.match and place < (game.match.second_from or 0):
        game = replace(game, match=replace(game.match, second_from=None))
    game = replace(
        game, position=move.before, moves=game.moves[:place], asked=game.asked + 1, over=False
    )
    return Step(game, (TakenBack(seat, move.word),))
