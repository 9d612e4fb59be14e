"""Helping players with the Letter Cards: reading hands, warnings and hints."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from wordline.dialog.actions import hints
from wordline.dialog.commands import WORDINGS, Command
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import Outcome, reply
from wordline.dialog.prompts import Rank, Say, say
from wordline.dialog.viewpoint import Viewpoint
from wordline.engine.game import Refusal, Step, refuse
from wordline.games.wars import bots, events
from wordline.games.wars.letters import SHORTEST_WORD, in_order, words_in
from wordline.games.wars.state import Wars
from wordline.language.letters import letter_named
from wordline.language.text import tokens


def hands(game: Wars, view: Viewpoint, among: Iterable[int]) -> dict[str, str]:
    return {view.name(seat): in_order(game.hands[seat]) for seat in among}


def letters(context: InputContext, command: Command) -> Outcome | Refusal:
    """The phone's own cards, or somebody's, or everybody's, or who holds one letter."""
    view, about = context.view, " ".join(tokens(command.rest))
    game: Wars = view.table.state
    named = (view.table.seat_named(name) for name in (about, about.removesuffix("s")) if name)
    seat = next((seat for seat in named if seat is not None), None)
    seats = context.seats_of(command.who)
    if seat is not None:
        seats = [seat]
    elif about in WORDINGS["everyone"]:
        seats = game.seated
    elif letter := (about if len(about) == 1 and about.isalpha() else letter_named(about)):
        held = [{"count": game.hands[seat].count(letter), **view.who(seat)} for seat in seats]
        return reply("wars.one_letter", Rank.ANSWER, letter=letter, held=held)
    elif about and about not in WORDINGS["vowels"]:
        return refuse("whose_cards", names=view.names(game.seated))
    held_by = hands(game, view, seats)
    return reply("wars.letters", Rank.ANSWER, hands=held_by, me=view.me, clearly=command.again)


def hint(context: InputContext, command: Command) -> Outcome:
    table, seats = context.seated.table, context.seats_of(command.who)
    game: Wars = table.state
    held = {seat: found[0] for seat in seats if (found := bots.playable(game, seat))}
    if not held:
        return reply("wars.no_hint", Rank.ANSWER)
    seat, word = next(iter(held.items()))
    who = context.view.who(seat)
    if context.line.hinted != game.hands[seat]:
        context.apply(Step(table, (events.Hinted(seat),)))
    clue = reply("wars.hint_clue", Rank.ANSWER, length=len(word), initial=word[0], **who)
    whole = reply("wars.hint_word", Rank.ANSWER, word=word, **who)
    return hints.in_two_steps(context, game.hands[seat], clue, whole)


def after_draw(
    draws: Mapping[int, str], to_come: Sequence[Mapping[int, str]], game: Wars, view: Viewpoint
) -> Iterator[Say]:
    """What the line's hands have become, and which rivals have come close to going out."""
    close = {}
    for seat, cards in draws.items():
        hand, who = game.hands[seat], view.who(seat)
        later = sum(len(each.get(seat, "")) for each in to_come)
        after = hand[: len(hand) - later]
        before = after[: -len(cards)]
        if not view.has(seat):
            if _threat(before) < _threat(after) == _threat(hand):
                close[view.name(seat)] = len(hand)
        elif not later and (len(hand) >= SHORTEST_WORD or not view.line.voice):
            yield say("wars.hand", hand=in_order(hand), **who)
            if bots.playable(game, seat):
                first = not (view.table.round or words_in(before))
                yield say("wars.holds_a_word", first=first, **who)
            elif len(before) < SHORTEST_WORD <= len(hand):
                yield say("wars.can_go_out", Rank.TIP, **who)
    if close:
        yield say("wars.rivals_close", Rank.ASIDE, counts=close)


def _threat(hand: str) -> int:
    """A rival is worth a warning on having enough cards to go out, and again two cards later."""
    return (len(hand) >= SHORTEST_WORD) + (len(hand) >= SHORTEST_WORD + 2)


def coaching(game: Wars, view: Viewpoint, laid_down: Mapping[int, str]) -> Say:
    own = view.seats
    longest = {seat: held[0] for seat in own if (held := words_in(game.hands[seat]))}
    missed = [seat for seat in longest if len(longest[seat]) > len(laid_down.get(seat, ""))]
    if not missed:
        return say("wars.coach_content", Rank.TIP, played=any(seat in laid_down for seat in own))
    seat = max(missed, key=lambda seat: len(longest[seat]))
    return say("wars.coach", Rank.DETAIL, word=longest[seat], **view.who(seat))
