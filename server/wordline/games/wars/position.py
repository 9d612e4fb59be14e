"""Where a game of Wordie Wars stands, and what a line should do about it."""

from wordline.decks.question import Category
from wordline.dialog import table_news
from wordline.dialog.prompts import Rank, Say, say
from wordline.dialog.viewpoint import Viewpoint
from wordline.games.wars import letters
from wordline.games.wars.cards import hands
from wordline.games.wars.state import Answering, Challenging, Choosing, Entry, Over, Scooping, Wars


def prompt(game: Wars, view: Viewpoint) -> list[Say]:
    turn, ask = view.turn, view.table.ask
    facts = {
        "asked": turn and view.name(turn.seat),
        "shared": view.shared,
        "seconds": view.seconds,
        "waiting": view.names(ask.seats if ask else ()),
        **team_facts(game.team, view),
    }
    match game.stage:
        case Choosing():
            return [
                say("wars.choose" if turn else "wars.choosing", categories=[*Category], **facts)
            ]
        case Answering() as stage:
            return _question(game, stage, view, facts)
        case Scooping(seat, word, upheld=upheld):
            facts |= {"word": word, "out": view.name(seat), "upheld": upheld}
            if turn is None:
                return [say("wars.scooping", **facts)]
            return [say("wars.scoop", hands=hands(game, view, turn.seats), **facts)]
        case Challenging(scoop, challengers):
            role = "prove" if view.has(scoop.seat) else "allow" if turn else "proving"
            facts |= {"word": scoop.word, "out": view.name(scoop.seat)}
            return [say(f"wars.{role}", challengers=view.names(challengers), **facts)]
    return [say("wars.over")]


def recap(game: Wars, view: Viewpoint) -> list[Say]:
    if isinstance(game.stage, Over):
        you = len(game.winners) == 1 and view.who(game.winners[0])["you"]
        won = say(
            "wars.won", Rank.ANSWER, names=view.names(game.winners), you=you, word=game.stage.word
        )
        return [won, *table_news.series(view)]
    own = view.seats
    told_anyway = view.shared or (isinstance(game.stage, Scooping) and view.turn)
    told = [say("wars.recap", hand=None if told_anyway else letters.in_order(game.hands[own[0]]))]
    if (dispute := game.dispute) and not view.has(*dispute.team):
        told.append(say("wars.dispute", name=view.name(dispute.team[0]), answer=dispute.answer))
    return told


def progress(game: Wars, view: Viewpoint) -> list[Say]:
    """Who else is being waited for. A texter with nothing to do reads that in the prompt."""
    ask = view.table.ask
    others = [seat for seat in (ask.seats if ask else ()) if not view.has(seat)]
    is_untold = view.turn or (view.line.voice and isinstance(game.stage, Answering))
    if not (others and is_untold):
        return []
    return [say("wars.awaited", names=view.names(others), too=view.turn is not None)]


def team_facts(team: tuple[int, ...], view: Viewpoint) -> dict[str, object]:
    partner = team[1] if team[1:] else None
    return {
        "roller": view.name(team[0]),
        "partner": None if partner is None else view.name(partner),
        "you_roll": view.who(team[0])["you"],
        "you_partner": partner is not None and view.who(partner)["you"],
    }


def suggestion(game: Wars, view: Viewpoint, entry: Entry, key: str = "wars.suggested") -> list[Say]:
    if not entry.answer and entry.seat in view.table.away_seats:
        return []
    facts = {"answer": entry.answer, "question": game.question, "seconds": view.seconds}
    return [say(key, partner=view.name(entry.seat), **facts)]


def _question(game: Wars, stage: Answering, view: Viewpoint, facts: dict[str, object]) -> list[Say]:
    turn = view.turn
    facts |= {
        "question": stage.question,
        "contest": stage.contest,
        "first": is_new(game, view),
        "may_ask": game.bot_is_holding_back and view.has(game.roller),
    }
    if turn is None:
        return [say("wars.overheard", **facts)]
    advice = []
    if turn.seat == game.roller and game.partner is not None and stage.suggestion:
        advice = suggestion(game, view, stage.suggestion, "wars.suggestion")
    if turn.roll_call:
        opening = not any(view.has(entry.seat) for entry in stage.entries)
        return [say("wars.roll_call", opening=opening, **facts), *advice]
    role = "think" if turn.thinking else "suggest" if turn.advising else "answer"
    return [say("wars.question", **facts), *(advice or [say(f"wars.{role}", **facts)])]


def is_new(game: Wars, view: Viewpoint) -> bool:
    """Whether this is the first round, in which a line may need telling how things are done."""
    early = game.cards_read + sum(game.pack_read.values()) <= len(game.hands)
    return view.table.round == 0 and early and not any(game.hands[seat] for seat in view.seats)
