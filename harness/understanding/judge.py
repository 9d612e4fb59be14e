"""What came of a phrasing, going only by the reply and by what is stored."""

from typing import NamedTuple

from wordline.engine.phone import Phone
from wordline.engine.table import Asked, Table

SILENCE = "silence"
PUZZLED = "puzzled"

# A reply that changed nothing is named for the first of these that has one of its prompts.
_REPLIES = {
    "asks": ("confirm.wanted", "confirm.move", "confirm.choose", "confirm.read_back"),
    PUZZLED: ("general.puzzled", "general.missed", "general.simply", "confirm.try_again"),
    "tip": ("axe.tip", "wars.tip"),
    "goodbye": ("general.goodbye",),
    "identity": ("general.about",),
    "thanks": ("general.thanked",),
    "decline": ("general.declined",),
    "no": ("confirm.never_mind",),
    "wait": ("general.waiting",),
    "name": ("general.ask_name",),
    "define": ("general.definition", "general.undefined"),
    "not_a_word": ("refused.not_a_word",),
    "hint": ("axe.hint_clue", "axe.hint_word"),
    "letter": ("axe.consonant", "axe.vowel"),
    "rules": ("general.rules", "axe.rules", "wars.rules"),
    "help": ("axe.menu", "wars.menu", "general.menu_lobby"),
    "score": ("axe.score", "wars.score", "axe.won", "axe.record"),
    "cards": ("wars.letters",),
    "left": ("axe.letters",),
    "ask_partner": ("wars.thinking",),
    "hello": ("general.hello", "general.welcome"),
    "menu": ("general.menu",),
    "code": ("table.code", "table.lobby_host"),
    "repeat": ("call.verbatim", "axe.recap", "axe.recap_fresh", "wars.question"),
    "board": ("axe.your_turn",),
}
# Other results that give the player what they wanted.
_AS_GOOD = {
    "about": {"identity", "rules", "menu"},
    "how_to_play": {"rules", "identity"},
    "axe": {"bot"},
    "help": {"rules"},
    "left": {"board"},
    "repeat": {"board"},
    "other_game": {"wars", "quiz", "menu"},
    "decline": {"goodbye"},
    "correct": {"word"},
    "pace": {"slower", "faster"},
    "yes": {"leave"},
}


class Snapshot(NamedTuple):
    phone: Phone
    table: Table | None

    @classmethod
    def of(cls, player):
        phone = player.rig.get(Phone, player.number) or Phone(player.number)
        return cls(phone, player.rig.get(Table, phone.table) if phone.table else None)

    @property
    def line(self):
        return self.table.line(self.phone.id)

    @property
    def words(self):
        return [move.word for move in self.table.state.moves if move.seat == 0]


def is_wanted(wanted, got):
    return got == wanted or got in _AS_GOOD.get(wanted, ())


def result(before, after, reply, slot=""):
    return change(before, after, reply, slot) or _reply(after, reply, slot)


def change(before, after, reply, slot=""):
    """What was done to the phone or its game, if anything."""
    was, now = before.phone, after.phone
    if now.opted_out:
        return "stop_texts"
    if now.table != was.table:
        return _new_table(after) if now.table else "leave"
    if now.name != was.name:
        return _with("name", slot, now.name.lower())
    if now.pace != was.pace:
        return "faster" if now.pace > was.pace else "slower"
    return _at_the_table(before, after, reply, slot) if after.table else None


def _new_table(after):
    table = after.table
    if len(table.lines) > 1:
        return "join"
    if table.game.id != "axe":
        return table.game.id
    return _company(after) or "axe"


def _company(after):
    table = after.table
    if after.line.asked is Asked.NAMES or table.in_company:
        return "here"
    if table.state:
        return "bot"
    return "friend" if after.line.asked is None else None


def _at_the_table(before, after, reply, slot):
    was, now = before.table, after.table
    if before.line.asked is Asked.WHO:
        return _company(after)
    if after.line.away:
        return "pause"
    if now.setup.relaxed != was.setup.relaxed:
        return "clock_off"
    if now.phase != was.phase and was.phase != "playing":
        return "start" if was.phase == "lobby" else "rematch"
    if now.seats != was.seats and now.state == was.state:
        return _with("add", slot, now.seats[-1].name.lower())
    if now.state == was.state:
        return None
    if now.game.id == "axe":
        word = "".join(after.words[-1:])
        if len(after.words) < len(before.words):
            return "undo"
        return _with("word", slot, "+".join(after.words)) if word else "pass"
    if "wars.went_out" in reply.keys:
        return _with("go_out", slot, slot if slot in reply.lower() else "")
    if "verdict.right" in reply.keys:
        return "agree"
    return "wrong answer" if "verdict.wrong" in reply.keys else "pass"


def _reply(after, reply, slot):
    if not reply:
        return SILENCE
    if after.phone.unplaced:
        return PUZZLED
    keys = set(reply.keys)
    got = next((name for name, prompts in _REPLIES.items() if keys & set(prompts)), "other")
    if got in ("define", "letter") and slot and not _opens_with(reply, slot):
        return f"wrong {got}"
    return got


def _opens_with(reply, slot):
    return any(word.strip(".,:").lower() == slot for word in reply.split()[:2])


def _with(got, slot, picked):
    return got if slot in ("", picked) else f"wrong {got}"
