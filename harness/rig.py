"""The whole product in one process: signed webhooks, a real store, the real SDK, a fake clock."""

import secrets
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from werkzeug.local import LocalProxy

from harness.prompt_keys import Message, watching_prompts
from wordline.app import create_app
from wordline.engine.phone import Phone
from wordline.engine.table import Table
from wordline.games import GAMES
from wordline.service import Service, environment_for
from wordline.settings import Settings
from wordline.sim import StandIn, over_wsgi
from wordline.store import inspection
from wordline.store.embedded import EmbeddedServer
from wordline.store.kinds import kinds_for
from wordline.store.ledger import Ledger
from wordline.store.transaction import Store
from wordline.worker import Worker

ACCOUNT = {
    "twilio_account_sid": "AC" + "0" * 32,
    "twilio_auth_token": "a-token-for-tests",
    "twilio_number": "+12025550100",
    "public_url": "https://wordline.example",
}
START = 1_798_200_000.0  # 2026-12-25, 07:00 in New York.


@contextmanager
def scratch_store():
    """The URL of a store that is thrown away afterwards."""
    with TemporaryDirectory() as folder, EmbeddedServer(Path(folder)) as server:
        yield server.url


@cache  # Reading settings takes a third of the time to make a rig.
def _settings(**given):
    return Settings(_env_file=None, **ACCOUNT, **given)


_idle_fronts = defaultdict(list)  # By the settings that they were made with.


class _Front:
    """A web app for one rig after another, since compiling its routes is most of making a rig."""

    def __init__(self, rig):
        self.rig = rig
        self.app = create_app(LocalProxy(lambda: self.rig.service))


class Clock:
    def __init__(self, now=START):
        self.now = now

    def __call__(self):
        return self.now

    def advance(self, seconds):
        self.now += seconds


class Rig(ExitStack):
    """Use as a context manager. `seed` fixes codes, dice and shuffles."""

    def __init__(self, redis_url, *, seed=1, **settings):
        super().__init__()
        self.clock = Clock()
        self.log = []  # The transcript, a line an entry.
        self.players = []
        self.rendered = self.enter_context(watching_prompts())
        self.stand_in = StandIn(
            *ACCOUNT.values(),
            deliver=lambda *request: over_wsgi(self.app)(*request),
            clock=self.clock,
            sleep=self.clock.advance,
        )
        own = {
            "twilio_api_base_url": self.enter_context(self.stand_in.rest_api()),
            "wordline_key_prefix": f"test-{secrets.token_hex(4)}:",
        }
        self.settings = _settings(redis_url=redis_url, **settings).model_copy(update=own)
        self.store = Store(redis_url, self.settings, kinds_for(GAMES))
        self.callback(self.store.redis.close)
        env = replace(environment_for(self.settings, GAMES), dice=Random(seed))
        self._start(env)
        idle = _idle_fronts[frozenset(settings.items())]
        front = idle.pop() if idle else _Front(self)
        front.rig, self.app = self, front.app
        self.callback(idle.append, front)

    def restart(self):
        """Begin again with only what is in the store."""
        self.log.append("(The server restarts)")
        self._start(self.service.env)

    def _start(self, env):
        self.service = Service(self.store, env, self.clock)
        self.worker = Worker(self.service)

    def player(self, label, number=None, **kind):
        number = number or f"+1202555{101 + len(self.players):04}"
        self.players.append(Player(self, label, self.stand_in.phone(number, **kind)))
        return self.players[-1]

    def table_of(self, game, *names):
        """A started game, with a texting phone for each name."""
        host, *guests = players = [self.player(name) for name in names]
        host.text(f"NAME {host.label}")
        host.text(f"NEW {game}")
        for guest in guests:
            guest.text(f"JOIN {host.view['code']} {guest.label}")
        host.text("GO")
        return players

    def settle(self):
        """Run the worker and Twilio's side until nothing is due, and deliver what they send."""
        self._work()
        while self.stand_in.agenda.run_due():
            self._work()
        for player in self.players:
            player.collect()

    def _work(self):
        """Mostly nothing is due, which one look can tell, where the worker would take three."""
        keys, now = self.store.keys, self.clock()
        indexes = (keys.timers, keys.rings, keys.due)
        if any(self.store.ask(*(("ZCOUNT", index, "-inf", now) for index in indexes))):
            self.worker.tick()

    def wait(self, seconds):
        self.log.append(f"({seconds:g} seconds pass)")
        self.advance(seconds)

    def advance(self, seconds):
        """Let time pass, stopping to settle wherever Twilio has something to do."""
        end = self.clock() + seconds
        while (due := self.stand_in.agenda.next_at) < end:
            self.clock.now = max(self.clock(), due)
            self.settle()
        self.clock.now = end
        self.settle()

    def get(self, kind, id):
        return self.store.run(lambda t: Ledger(t, self.clock()).get(kind, id))

    def put(self, record):
        """Store a record as it is, to set up a position."""

        def save(transaction):
            ledger = Ledger(transaction, self.clock())
            ledger.put(record)
            ledger.flush()

        self.store.run(save)

    def stored_keys(self):
        return sorted(
            key.decode() for key in self.store.redis.scan_iter(f"{self.store.keys.prefix}*", 1000)
        )


class Player:
    """A phone. All that it reads and hears comes as a `Message`, a string with prompt `keys`."""

    def __init__(self, rig, label, phone):
        self.rig, self.label, self.phone, self.number = rig, label, phone, phone.number
        self.call = None
        self.texts = []  # All that the game has sent this phone.
        self.heard = []  # All that the game has said to it, asked or not.
        self.overheard = []  # All that others have said to it in a conference.
        self._ring = None

    @property
    def last(self):
        return self.texts[-1]

    @property
    def view(self):
        """What `wordline table` would print."""
        return inspection.describe(
            self.rig.store, self.number, with_answer=True, now=self.rig.clock()
        )

    @property
    def table(self):
        return self.rig.get(Table, self.rig.get(Phone, self.number).table)

    @property
    def ringing(self):
        return self.phone.ring is not None

    @property
    def in_conference(self):
        return bool(self.call and self.call.participant)

    def text(self, body, *, after=6):
        """Text, `after` some seconds, and return the reply: empty if there was none."""
        self.rig.advance(after)
        self.rig.log.append(f"{self.label} texts: {body}")
        before = len(self.texts)
        assert self.phone.text(body).status == 200
        self.rig.settle()
        return Message(" ".join(self.texts[before:]), self.rig.rendered)

    def ring(self):
        self.rig.log.append(f"{self.label} rings.")
        self.call = self.phone.call()
        return self._hear()

    def answer(self):
        self.rig.log.append(f"{self.label} answers.")
        self.call = self.phone.answer()
        return self._hear()

    def decline(self):
        self.rig.log.append(f"{self.label} declines the call.")
        self.phone.decline()
        self.rig.settle()

    def say(self, transcript, confidence=0.9):
        self.rig.log.append(f"{self.label} says: {transcript}")
        assert self.in_conference or self.call.gather.speech, "the game is not listening"
        self.call.say(transcript, confidence)
        return self._hear()

    def press(self, keys, gap=0):
        """Press keys, `gap` seconds apart."""
        self.rig.log.append(f"{self.label} presses {keys}")
        self.call.press(keys, gap)
        return self._hear()

    def listen(self):
        """Stay silent for one Gather, or for a few seconds of a conference."""
        self.call.wait()
        return self._hear()

    def hang_up(self, notify=True):
        self.rig.log.append(f"{self.label} hangs up.")
        self.call.hang_up(notify)
        self.rig.settle()

    def collect(self):
        for message in self.phone.unread():
            if not message.stock:
                self.texts.append(Message(message.body, self.rig.rendered))
                self.rig.log.append(f"    {self.label} reads: {message.body}")
        if self.ringing and self._ring is not self.phone.ring:
            self._ring = self.phone.ring
            self.rig.log.append(f"    {self.label}'s phone rings.")
        for text, speaker in self.call.unheard() if self.call else ():
            if speaker:
                self.overheard.append(text)
                name = next((p.label for p in self.rig.players if p.number == speaker), speaker)
                self.rig.log.append(f"    {self.label} hears {name}: {text}")
            else:
                self._note(text)

    def _hear(self):
        heard = self._note(self.call.heard)
        self.rig.settle()
        return heard

    def _note(self, speech):
        heard = Message(speech, self.rig.rendered)
        if heard:
            self.heard.append(heard)
            self.rig.log.append(f"    {self.label} hears: {heard}")
        return heard
