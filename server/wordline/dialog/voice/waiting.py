"""A caller who is waiting for other people: when they are listened to, and what fills a silence.

Each listen is billed, so they mostly wait on the keypad, and press star to be heard.
"""

from msgspec.structs import replace

from wordline.decks.judges import judge
from wordline.dialog.commands import Verb
from wordline.dialog.context import InputContext
from wordline.dialog.pending import JustPlayed
from wordline.dialog.prompts import Rank, Say, say, speak
from wordline.dialog.voice.exchange import Exchange
from wordline.dialog.voice.state import Cursor

_LISTEN = 8  # Seconds. News has to wait for the Gather to close.
_GLANCE = 5
_LULL = 20  # Seconds. With one more Gather, no silence reaches 30.
_ATTENTION = 120  # Seconds after any news in which a caller who could act is listened to.
_AFTER_OPENING = 2  # Listens, in a lobby that nobody has joined.
_TO_GUESS = 2  # Questions. A caller who lets so many go by must press star to guess again.
_QUOTE = '"'  # Prompts put it round whatever a caller is invited to say.


def is_waiting(context: InputContext) -> bool:
    table, line = context.table, context.line
    if table is None or table.phase == "over" or line.away:
        return False
    return context.turn is None and line.asked is None


def listen_for(exchange: Exchange, cursor: Cursor, speech: str) -> int | None:
    """Seconds to listen to a caller who isn't asked for anything, if they have reason to speak."""
    context, table = exchange.context, exchange.context.view.table
    is_attentive = context.now < cursor.news_at + _ATTENTION
    may_start = table.phase == "over" or (table.state is None and table.host.id == context.id)
    if exchange.did(Verb.LISTEN) or context.line.asked:
        return _LISTEN
    if may_start:
        is_expected = is_attentive if table.seats[1:] else cursor.quiet < _AFTER_OPENING
        return _LISTEN if is_expected else None
    letters = context.expecting.letters
    if letters and letters.hold_a_word and is_attentive:
        return _GLANCE
    return _GLANCE if not cursor.quiet and _invites_a_word(exchange, cursor, speech) else None


def _invites_a_word(exchange: Exchange, cursor: Cursor, speech: str) -> bool:
    """Whether what has just been said may draw a reply: a guess, a correction or a follow-up."""
    context = exchange.context
    if _QUOTE in speech or exchange.cursor.unguessed < cursor.unguessed <= _TO_GUESS:
        return True
    if not exchange.addressed or exchange.did(Verb.GUESS):
        return False
    if exchange.did(Verb.JOIN):
        return context.view.is_unnamed
    if isinstance(exchange.state, JustPlayed) or context.expecting.move:  # It can be changed.
        return not exchange.confirmed
    return not (exchange.done and exchange.is_for_the_ask(exchange.done))


def reassurance(context: InputContext, cursor: Cursor) -> Say | None:
    """A few words after a lull, so that the line never seems dead. They differ each time."""
    table = context.table
    has_company = table is not None and table.phase == "over" and bool(table.lines[1:])
    if not (is_waiting(context) or has_company) or context.now < cursor.silent_from + _LULL:
        return None
    view, count = context.view, cursor.lulls
    table = view.table
    if table.ask:
        awaited = [table.find_line(table.seats[seat].line) for seat in table.ask.seats]
        absent = not table.timed and all(line and line.dropped for line in awaited)
        names = view.names(table.ask.seats)
        return say("call.still_waiting", names=names, absent=absent, count=count)
    if table.state:
        return say("call.waiting_after", count=count)
    if table.host.id == context.id:
        return say("call.waiting_host", code=table.code, joined=len(table.seats) > 1, count=count)
    return say("call.waiting_guest", host=view.host, count=count)


def with_how_to_be_heard(context: InputContext, cursor: Cursor, speech: str) -> tuple[str, Cursor]:
    """The speech before a wait on the keypad. The first of a call says what a caller can do."""
    table = context.table
    # A lobby's own prompts say so.
    if cursor.knows_star or not (table and table.state and is_waiting(context)):
        return speech, cursor
    tip = say("call.press_to_talk", speaks=not cursor.keyed, may_go=not table.timed)
    return f"{speech} {speak([tip])}".strip(), replace(cursor, knows_star=True)


def how_to_guess(context: InputContext) -> list[Say]:
    return [say("call.guess_along", Rank.LESSON)] if context.expecting.overheard else []


def with_any_guess(exchange: Exchange, cursor: Cursor) -> Cursor:
    """The cursor, noting a right guess for as long as its question stays open."""
    question, done = exchange.context.expecting.overheard, exchange.done
    if question and done and done.verb == Verb.GUESS:
        return replace(cursor, guessed=judge(question, done.rest, spoken=True).right, unguessed=0)
    if cursor.key == exchange.cursor.key:
        return cursor
    return replace(cursor, guessed=False, unguessed=cursor.unguessed + bool(question))


def praise(exchange: Exchange) -> list[Say]:
    """A right guess is owned up to only once its question has been marked."""
    context, cursor = exchange.context, exchange.cursor
    if not cursor.guessed or context.prompt_id == cursor.key or context.line.away:
        return []
    letters = context.expecting.letters
    return [] if letters and letters.to_beat else [say("call.guessed_right")]
