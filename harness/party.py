"""A party of scripted people who play Wordie Wars to its end, by text or by call."""

from random import Random

from harness.players import hand_word
from wordline.decks.judges import attempt
from wordline.decks.question import Form


class Party:
    """`seats` maps each name to its phone. People know about two answers in three."""

    def __init__(self, seats, seed=0):
        self.seats, self.dice = seats, Random(seed)
        self.phones = list(dict.fromkeys(seats.values()))
        self.turns = 0

    @property
    def view(self):
        return self.phones[0].view

    def play(self, until=lambda view: False):
        while (view := self.view)["phase"] == "playing" and not until(view):
            self.step(view)
        self.catch_up()

    def step(self, view):
        self.catch_up()
        waiting = [name for name in view["waiting_for"] if name in self.seats]
        # A partner on another phone suggests before the roller answers.
        apart = view["partner"] in waiting and self.seats[view["partner"]] is not self.seats.get(
            view["roller"]
        )
        name = view["partner"] if apart and view["question"] else waiting[0]
        if view["stage"] == "scoop":
            word = hand_word(self.phones[0], name)
            self.send(name, self.out(name, word) if word else "pass")
        elif out := next(((n, w) for n in self.seats if (w := hand_word(self.phones[0], n))), None):
            self.send(out[0], self.out(*out))
        elif view["stage"] == "choose":
            self.send(
                name,
                self.dice.choice(
                    ["Proofer", "Word Wright", "Thesaurus Rex", "Us versus Them", "Word Nerd"]
                ),
            )
        else:
            self.answer(name)

    def answer(self, name):
        phone = self.seats[name]
        game = phone.table.state
        suggestion = game.stage.suggestion
        if phone.call and "ready" in phone.call.heard.lower():
            phone.say("We're ready.")
        if (
            name == self.view["roller"]
            and suggestion
            and suggestion.answer
            and self.dice.random() < 0.6
        ):
            self.send(name, "agree")
        elif answer := attempt(game.question, self.dice, right=self.dice.random() < 0.7):
            spell = phone.call and game.question.form is Form.LETTERS
            marker = "final answer" if self.shares(name) and phone.call else "play"
            self.send(name, f"{marker} {', '.join(answer.upper()) if spell else answer}")
        else:
            self.send(name, "pass")

    def out(self, name, word):
        return f"{name} is out with {word}" if self.shares(name) else f"out {word}"

    def shares(self, name):
        return list(self.seats.values()).count(self.seats[name]) > 1

    def send(self, name, words):
        phone = self.seats[name]
        if not phone.call:
            phone.text(words, after=16)
            return
        if not phone.call.gather.speech:
            phone.press("*")
        before = phone.table.revision
        phone.say(words)
        if phone.table.revision == before and phone.call.gather.cue:
            phone.say("yes")

    def catch_up(self):
        """Let each caller hear what has happened while others moved."""
        for phone in self.phones:
            if phone.call and phone.table.revision != getattr(phone, "heard_revision", None):
                if len(self.phones) > 1:
                    phone.listen()
                phone.heard_revision = phone.table.revision
