"""Several phones do anything at all, in any order, and what must always hold is checked.

For a longer run: `WALKS=200 .venv/bin/pytest tests/test_random_walk.py`. A walk's number is its
seed, and a failure prints the conversation.
"""

import logging
import os
from random import Random

import pytest

from harness.players import hand_word
from tests.invariants import Invariants, has_key
from wordline.engine.phone import Phone

WALKS = int(os.environ.get("WALKS", 3))
STEPS = 100
MOST_STEPS_TO_FINISH = 400

NAMES = ("Ann", "Bob", "Cy", "Di")
WORDS = """cab dog fix jam quiz van web elk hat pin rose tub fjord plum chew gravy size oak box
    hum pig toe fun lid ace raw sea jug vex zip""".split()  # noqa: SIM905
LOBBIES = ("new axe", "new wars", "new axe option a", "new wars relaxed")
GAMES = (
    "new axe bot", "new wars bot", "new axe solo", "daily", "new axe players Eve Flo",
    "new wars players Gus Hal relaxed", "new axe bot option f min 4", "again",
)  # fmt: skip
COMMANDS = (
    "go", "add bot", "add Ivy", "remove Bob", "name Zoë", "name Ann", "pass", "agree", "challenge",
    "allow", "oops", "hint", "letters", "score", "repeat", "rules", "rules axe", "rules wars",
    "menu", "define", "define plum", "pause", "back", "nudge", "leave", "forget me", "relaxed",
    "best", "slower", "goodbye", "yes", "no", "ready", "2", "word nerd", "help",
    "my games", "switch", "switch Ann", "switch Bob", "switch 1", "switch 3", "switch wars", "1",
    "text me", "dont ring me",
)  # fmt: skip
MISTAKES = (
    "play zzzz", "play letter", "play a", "out planet", "out", "join 0000", "new", "new axe min 99",
    "Bob: cab", "no I said fog", "turn left at the lights", "", "🎲🎲", "<Say>&amp;{{ 7*7 }}",
    "añejo \u201cquoted\u201d", "word " * 300,
)  # fmt: skip
KEYS = (
    "1",
    "2",
    "3",
    "5",
    "7",
    "#",
    "*",
    "**",
    "*0",
    "*3#",
    "*6",
    "*7",
    "*8",
    "222#",
    "35673#",
    "*00#",
    "*01#",
)
JUMPS = (3, 20, 61, 200, 400, 3600, 25 * 3600, 31 * 24 * 3600)


def on_call(player):
    return player.call is not None and not player.call.ended


def standings(view):
    return [[*map(seat.get, ("score", "words", "cards"))] for seat in view.get("seats", [])]


class Walk:
    def __init__(self, rig, seed):
        self.rig, self.dice = rig, Random(seed)
        self.players = [rig.player(name) for name in NAMES]
        self.invariants = Invariants(rig)
        rig.clock.advance(2 * 3600)  # To the end of the quiet hours.

    def step(self):
        odds = {
            self.play_on: 40, self.command: 16, self.mistake: 8, self.press: 5, self.silence: 6,
            self.ring_or_hang_up: 8, self.jump: 5, self.stop_or_start: 2, self.start_game: 2,
            self.gather_friends: 3, self.join: 2, self.switch: 5, self.ask_to_be_rung: 4,
        }  # fmt: skip
        for player in self.players:
            if player.ringing:
                self.meet_a_ring(player)
        (action,) = self.dice.choices(list(odds), list(odds.values()))
        action(self.dice.choice(self.players))

    def play_on(self, player):
        """Whatever would move this phone's game along, on whichever phone it waits for."""
        view = player.view
        if view.get("phase") == "lobby":
            self.send(player, self.dice.choice(["go", "go", "add bot"]))
        elif view.get("phase") == "playing":
            mover = next((p for p in self.players if p.label in view["waiting_for"]), player)
            self.send(mover, self.move(mover), confirm=self.dice.random() < 0.7)
        else:
            self.dice.choice([self.start_game, self.gather_friends])(player)

    def command(self, player):
        self.send(player, self.dice.choice(COMMANDS))

    def switch(self, player):
        self.send(player, f"switch {self.dice.choice([*NAMES, 1, 2, 3, 'games'])}")

    def ask_to_be_rung(self, player):
        self.send(player, "ring me")

    def meet_a_ring(self, player):
        """Decline, leave it to a machine, or pick up. Only picking up may change a game."""
        before, luck = standings(player.view), self.dice.random()
        if luck < 0.2 or on_call(player):
            player.decline()
            return
        self.invariants.check_speech(player.answer())
        if luck < 0.4:
            timed = player.view["game"] and player.table.timed
            while on_call(player):
                self.invariants.check_speech(player.listen())
            assert timed or standings(player.view) == before
        else:
            self.invariants.check_speech(player.press(self.dice.choice("11119")))

    def mistake(self, player):
        self.send(player, self.dice.choice([*MISTAKES, *WORDS[:8]]))

    def start_game(self, player):
        self.send(player, self.dice.choice(GAMES))

    def gather_friends(self, host):
        self.send(host, f"name {host.label}")
        self.send(host, self.dice.choice(LOBBIES), confirm=True)
        for guest in self.dice.sample(self.players, self.dice.randint(1, 3)):
            self.join(guest)

    def join(self, player):
        if codes := [code for other in self.players if (code := other.view.get("code"))]:
            self.send(player, f"join {self.dice.choice(codes)} {player.label}", confirm=True)

    def ring_or_hang_up(self, player):
        if on_call(player):
            player.hang_up(notify=self.dice.random() < 0.7)
        else:
            self.invariants.check_speech(player.ring())

    def press(self, player):
        if on_call(player):
            self.invariants.check_speech(player.press(self.dice.choice(KEYS)))

    def silence(self, player):
        if on_call(player):
            self.rig.log.append(f"{player.label} is silent.")
            self.invariants.check_speech(player.listen())

    def stop_or_start(self, player):
        self.text(player, "START" if player.phone.opted_out else "STOP")

    def jump(self, _):
        seconds = self.dice.choices(JUMPS, [8, 8, 8, 8, 4, 2, 2, 1])[0]
        for player in filter(on_call, self.players):
            if seconds > 60:  # No call goes that long without a webhook.
                player.hang_up(notify=self.dice.random() < 0.5)
        self.rig.wait(seconds)

    def move(self, player):
        """A move that is probably legal, going by the view alone."""
        view = player.view
        if view.get("phase") != "playing":
            return "score"
        name = self.dice.choice(view["waiting_for"])
        if view["game"] == "axe":
            seat = next(seat for seat in view["seats"] if seat["name"] == name)
            allowed = set(seat.get("left", view.get("left", "")).lower() + "aeiou")
            initial = (view["initial"] or "").lower()
            fitting = [word for word in WORDS if set(word) <= allowed and word.startswith(initial)]
            return self.dice.choice([*(f"play {word}" for word in fitting), "pass"])
        if view["stage"] == "choose":
            return str(self.dice.randint(1, 5))
        word = view["game"] == "wars" and hand_word(player, name)
        if word and self.dice.random() < 0.7:
            return f"out {word}"
        if view["question"] and self.dice.random() < 0.9:
            return f"play {view['question']['answer']}"
        return self.dice.choice(["pass", "pass", "agree", "challenge", "allow"])

    def send(self, player, words, *, confirm=False):
        """By voice during a call, though now and then by text even so."""
        if not on_call(player) or self.dice.random() < 0.05:
            if player.phone.opted_out and self.dice.random() < 0.5:
                self.text(player, "START")
            if has_key(self.text(player, words), "send_again") and confirm:
                self.text(player, words)
            return
        if not player.call.gather.speech:
            self.invariants.check_speech(player.press("*"))
        for speech in [words, "yes"] if confirm else [words]:
            if on_call(player) and player.call.gather.speech:
                self.invariants.check_speech(
                    player.say(speech, self.dice.choice([0.95, 0.4, None]))
                )
                if not (player.call.gather and player.call.gather.cue):
                    break

    def text(self, player, body):
        self.rig.clock.advance(self.dice.choice([6, 6, 12]))
        self.rig.settle()  # So that no timeout is put down to the text.
        before = player.view
        reply = player.text(body, after=0)
        anybody_away = any(seat["away"] for seat in before.get("seats", []))
        if has_key(reply, "refused.") and not anybody_away:  # Coming back lets the bots move.
            assert standings(player.view) == standings(before), "a refused text changed the game"
        return reply

    def finish(self, player):
        """However a game got where it is, the people at it can still bring it to an end."""
        for _ in range(MOST_STEPS_TO_FINISH):
            view = player.view
            if view.get("phase") != "playing":
                return
            table = player.table
            mover = self.dice.choice([p for p in self.players if table.find_line(p.number)])
            if (phone := self.rig.get(Phone, mover.number)).table != table.id:
                self.text(mover, f"switch {phone.place_at(table.id).number}")
            if "confirm.wanted" in self.text(mover, self.move(mover)).keys:
                self.text(mover, "yes")
            self.invariants.check()
        pytest.fail(f"{player.label}'s game doesn't end")


@pytest.mark.parametrize("seed", range(WALKS))
def test_a_random_walk(make_rig, caplog, seed):
    rig = make_rig(seed=seed, wordline_daily_call_minutes=10**6, wordline_daily_segments=10**6)
    walk = Walk(rig, seed)
    try:
        for step in range(STEPS):
            walk.step()
            walk.invariants.check()
            assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
            if step % 10 == 0:
                walk.invariants.check_store()
        for player in walk.players:
            if on_call(player):
                player.hang_up()
            if player.phone.opted_out:
                walk.text(player, "START")
        for player in walk.players:
            walk.finish(player)
        walk.invariants.check_store()
    finally:
        print(*rig.log, sep="\n")
