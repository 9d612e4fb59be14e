"""A refused answer, which people on the other side may allow after all."""

from msgspec.structs import replace

from wordline.engine.game import Refusal, Step, refuse
from wordline.games.wars import events, turns
from wordline.games.wars.state import Wars


def object_to(game: Wars, seat: int) -> Step[Wars] | Refusal:
    """The opponents are told of an objection once, however often it is made."""
    dispute = game.dispute
    if dispute is None or game.last is None or seat not in dispute.team:
        return refuse("nothing_to_object_to", alone=not game.has_person(set(game.present) - {seat}))
    if dispute.raised:
        return refuse("objected_already", answer=dispute.answer)
    disputed = events.Disputed(dispute.team, dispute.answer, game.last.question, objected=True)
    return Step(replace(game, dispute=replace(dispute, raised=True)), (disputed,))


def allow(game: Wars, seat: int) -> Step[Wars] | Refusal:
    if game.dispute is None:
        return refuse("nothing_to_allow")
    if seat in game.dispute.team:
        return refuse("not_yours_to_allow")
    allowed = events.AnswerAllowed(seat, game.dispute.answer)
    game, drew = turns.draw(replace(game, dispute=None), turns.takers(game.dispute.team))
    return Step(game, (allowed, *drew))
