"""What must always hold of a rig, whatever its players have done."""

import re
from datetime import datetime

from harness import stored
from wordline.dialog.rings import Rings
from wordline.engine import places
from wordline.engine.phone import Phone
from wordline.engine.table import Table
from wordline.segments import is_gsm, segments

PHONE_NUMBER = re.compile(r"555\W*010[1-9]")


def has_key(message, word):
    return any(word in key for key in message.keys)


class Invariants:
    def __init__(self, rig):
        self.rig, self.players = rig, rig.players
        self.read = dict.fromkeys(self.players, 0)
        self.leases, self.rung, self.wrongly_rung = set(), set(), []
        rig.stand_in.fault = self.check_call

    def check(self):
        assert not self.rig.stand_in.alerts
        assert not self.wrongly_rung
        for player in self.players:
            for text in player.texts[self.read[player] :]:
                self.check_text(text)
            self.read[player] = len(player.texts)
            self.check_view(player.view)
            self.check_places(player)

    def check_call(self, number):
        """Asked by the stand-in as each text or call is ordered."""
        queue = self.rig.get(Rings, number)
        if queue is None or not queue.lease or queue.lease in self.leases:
            return
        self.leases.add(queue.lease)
        turn, settings = queue.rung[-1], self.rig.settings
        hour = datetime.fromtimestamp(self.rig.clock(), settings.wordline_timezone).hour
        faults = {
            "unasked": self.rig.get(Phone, number).asked_for != "call",
            "in the quiet hours": hour in settings.quiet_hours,
            "out of turn": not turn.awaits(self.rig.get(Table, turn.table), number),
            "twice for a turn": (number, turn) in self.rung,
            "while on the line": self.rig.stand_in.phone(number).call_in_progress is not None,
        }
        self.rung.add((number, turn))
        self.wrongly_rung += [fault for fault, is_so in faults.items() if is_so]

    def check_message(self, message):
        cut_short = (sentence.startswith(message) for _, sentence in self.rig.rendered)
        assert message.keys or (message and any(cut_short)), "words from outside prompts/"
        assert not has_key(message, "fault")
        assert not has_key(message, "general.unreadable")
        assert not PHONE_NUMBER.search(message)

    def check_text(self, text):
        self.check_message(text)
        assert is_gsm(text)
        assert segments(text) <= 2 or has_key(text, "rules")

    def check_speech(self, speech):
        if speech:
            self.check_message(speech)

    def check_view(self, view):
        assert "error" not in view
        if view["game"]:
            names = [seat["name"] for seat in view["seats"]]
            assert len(set(names)) == len(names)
            assert not PHONE_NUMBER.search(str(view["seats"]))
            assert bool(view["waiting_for"]) == (view["phase"] == "playing")
            assert set(view["waiting_for"]) <= set(names)
            assert not view["winners"] or view["phase"] == "over"

    def check_places(self, player):
        """What a phone notes of its tables is what the tables themselves say."""
        phone = self.rig.get(Phone, player.number)
        noted = phone.places if phone else ()
        assert len(noted) <= places.MOST_TABLES
        assert sum(place.clocked for place in noted) <= 1
        for place in noted:
            table = self.rig.get(Table, place.table)
            line = table.line(player.number)
            assert line.has_others
            assert place in places.noted(phone, table, line, place.active_at).places

    def check_store(self):
        redis = self.rig.store.redis
        for key in self.rig.stored_keys():
            assert redis.ttl(key) != -1, f"{key} never expires"
            kind, _, id = key.removeprefix(self.rig.store.keys.prefix).partition(":")
            if kind in stored.KINDS and redis.type(key) == b"string":
                assert self.rig.get(stored.KINDS[kind].type, id) is not None
