"""Reading back, offering, and trying again, until the caller gets the word that they meant."""

from collections.abc import Callable

from msgspec.structs import replace
from rapidfuzz import fuzz

from wordline.dialog import actions, commands, narration, prompts, wording
from wordline.dialog.actions import moving
from wordline.dialog.commands import Command, Verb
from wordline.dialog.prompts import Say, say, speak
from wordline.dialog.scene import Scene
from wordline.dialog.voice import keypad, listening, moment
from wordline.dialog.voice.listening import Reading, Sure
from wordline.dialog.voice.state import Call, Cursor, Input, Offer, Repair
from wordline.games.axe.state import Axe
from wordline.games.wars.state import Wars
from wordline.table import clock

READ_BACK_WAIT = 3  # Seconds of silence that confirm.
_TRIES_KEPT = 3
_REFUSALS_KEPT = 24
_LONGEST_TRY = 300  # Characters.
_FOR_THE_ASK = (Verb.PLAY, Verb.PASS, Verb.AGREE)


class Exchange:
    """One thing said or keyed, or one silence, and what comes of it."""

    def __init__(self, scene: Scene, call: Call, cursor: Cursor) -> None:
        self.scene, self.call, self.cursor = scene, call, cursor
        self.key = moment.key(scene)
        self.repair = call.repair if call.repair.key == self.key else Repair(self.key)
        self.offer: Offer | None = None  # The new one, if one is made.
        self.question = ""  # What is asked back, after all the news.
        self.heard = False  # The caller addressed us.
        self.done: Command | None = None
        self.reading = ""

    @property
    def standing_offer(self) -> Offer | None:
        """The last offer, unless the game has moved on or two Gathers have gone by."""
        offer = self.call.offer
        if offer is None or self.cursor.response > self.call.response + 1:
            return None
        outlives_ask = all(command.verb not in _FOR_THE_ASK for command in offer.commands)
        return offer if offer.key == self.key or outlives_ask else None

    def take(self, said: Input) -> None:
        offer = self.standing_offer
        if said.keys:
            picked = keypad.choice(offer, said.keys) if offer else None
            self._follow(picked, lambda: keypad.read(self.scene, said.keys))
        elif said.speech:
            self._take_speech(said, offer)
        elif offer and offer.silence_confirms and self.cursor.response == self.call.response:
            self._carry_out(offer.commands[0])

    def _take_speech(self, said: Input, offer: Offer | None) -> None:
        command = commands.parse(said.speech)
        if command.verb is Verb.NO and command.rest and (offer or self.repair.played):
            self._turn_down(offer, ask_again=False)  # "No, play thick."
            said, offer = said._replace(speech=command.rest), None
        elif self.repair.played and not offer:
            played = Offer((Command(Verb.PLAY, self.repair.played),), self.key)
            if listening.choice(played, said.speech) == Command(Verb.NO):
                self._turn_down(None)
                return
        picked = listening.choice(offer, said.speech) if offer else None
        if picked is None and self._is_echo(said.speech, command):
            self.reading = "echo"
            return
        if offer and picked is None:  # Another try means that the offers were wrong.
            self.repair = self._refusing(offer.commands)
        self._follow(picked, lambda: listening.read(self.scene, self._tries(), said), said.speech)
        if offer and offer.silence_confirms and not self.heard:
            self.repair = self.call.repair  # Only talk, which may have drowned a "no". Ask again.
            self._make(offer)

    def _tries(self) -> Repair:
        return Repair(self.key) if self.repair.played else self.repair

    def _follow(
        self, picked: Command | None, read: Callable[[], Reading], speech: str = ""
    ) -> None:
        if picked:
            if picked.verb is Verb.NO:
                self._turn_down(self.standing_offer)
            else:
                self._carry_out(picked)
            return
        reading = read()
        self.reading = (
            " | ".join(f"{c.verb} {c.rest}".strip() for c in reading.commands) or "nothing"
        )
        if self.cursor.key != self.key and any(c.verb in _FOR_THE_ASK for c in reading.commands):
            if isinstance(self.scene.table and self.scene.table.game, Wars):
                self.scene.reply("refused.too_late")
            return  # It was said before the caller heard what is asked now.
        if reading.is_try:
            tries = (*self._tries().tries, speech[:_LONGEST_TRY])[-_TRIES_KEPT:]
            self.repair = replace(self._tries(), tries=tries)
        if reading.refusal:
            self.heard = True
            self.scene.refuse(reading.refusal)
        if reading.commands and reading.sure is Sure.CERTAIN:
            self._carry_out(reading.commands[0], speech)
        elif reading.commands:
            self.heard = True
            self._make(Offer(reading.commands, self.key, reading.sure is Sure.CLEAR))
        elif reading.is_try and not reading.refusal:
            self._ask_again()

    def _carry_out(self, command: Command, speech: str = "") -> None:
        scene = self.scene
        self.heard, self.done = True, command
        if command.verb is not Verb.PAUSE and scene.come_back() and command.verb is not Verb.BACK:
            scene.reprompt = True
        scene.again = self.call.last_verb == command.verb
        if command.verb is Verb.REPEAT and self.call.said and self.call.said_key == self.key:
            scene.reply("call.verbatim", speech=self.call.said)
            scene.reprompt = True
            return
        before = scene.table and scene.table.game
        actions.act(scene, command, also=moving.also_a_word(scene, command, speech))
        after = scene.table and scene.table.game
        if command.verb is Verb.PLAY and isinstance(after, Axe) and after is not before:
            assert scene.stage
            scene.stage.run()
            self.repair = replace(self.repair, played=command.rest, key=moment.key(scene))

    def _turn_down(self, offer: Offer | None, *, ask_again: bool = True) -> None:
        """The caller says no: to an offer, or else to the word that has just been played."""
        self.heard = True
        self.reading = "no"
        if offer:
            self.repair = self._refusing(offer.commands)
            ask_again &= any(command.verb in (Verb.PLAY, Verb.OUT) for command in offer.commands)
        else:
            actions.act(self.scene, Command(Verb.OOPS))
            self.key = moment.key(self.scene)
            self.cursor = replace(self.cursor, key=self.key)
            refused = self._refusing((Command(Verb.PLAY, self.repair.played),))
            self.repair = replace(refused, key=self.key, played="")
        if ask_again and self.scene.turn:
            self._ask_again()
        elif offer and not ask_again:
            self.scene.reply("call.never_mind")

    def _refusing(self, offered: tuple[Command, ...]) -> Repair:
        refused = (*self.repair.refused, *map(listening.label, offered))[-_REFUSALS_KEPT:]
        return replace(self.repair, refused=refused)

    def _ask_again(self) -> None:
        """Each miss asks for a surer way: spelling, then the NATO alphabet, then the keypad."""
        self.heard = True
        self.repair = replace(self.repair, misses=self.repair.misses + 1)
        game = self.scene.table and self.scene.table.game
        question = game.question if isinstance(game, Wars) else None
        choosing = isinstance(game, Wars) and not (question or game.scoop)
        form = "pick" if choosing else question.form.value if question else "word"
        self._ask_off_the_clock(say("call.try_again", misses=self.repair.misses, form=form))

    def _make(self, offer: Offer) -> None:
        self.offer = offer
        self._ask_off_the_clock(read_back(self.scene, offer), READ_BACK_WAIT)

    def _ask_off_the_clock(self, what: Say, wait: float = 0) -> None:
        scene = self.scene
        self.question = speak([what])
        if scene.stage and scene.turn:
            seconds = wording.reading_time(self.question, scene.phone.pace) + wait
            scene.stage.table = clock.extend(scene.stage.table, scene.line, scene.turn, seconds)

    def _is_echo(self, speech: str, command: Command) -> bool:
        """Whether the microphone has picked up our own voice."""
        said = commands.tokens(speech)
        if command.verb not in (Verb.WORDS, Verb.PLAY, Verb.CHAT) or self.scene.stage is None:
            return False
        heard = " ".join(said)
        cue = " ".join(commands.tokens(speak([moment.cue(self.scene, self.standing_offer)])))
        if len(said) > 1 and fuzz.ratio(heard, cue) > 90:
            return True
        if sum(len(token) > 1 for token in said) < 4:
            return False
        ours = f"{self.call.said} {speak(narration.prompt(self.scene.listener))} {cue}"
        return fuzz.partial_ratio(heard, " ".join(commands.tokens(ours))) > 90


def read_back(scene: Scene, offer: Offer) -> Say:
    game = scene.table and scene.table.game
    question = game.question if isinstance(game, Wars) and scene.turn else None
    named = []
    for command in offer.commands:
        if command.verb is not Verb.PLAY:
            key = f"call.named.{command.verb}"
            key = key if prompts.exists(key) else "call.named.command"
            named.append(say(key, verb=command.verb.value, rest=command.rest, who=command.who))
        elif question:
            number = int(command.rest) if command.rest.isdigit() else 0
            option = question.options[number - 1] if 0 < number <= len(question.options) else ""
            facts = {"answer": command.rest, "form": question.form.value, "option": option}
            named.append(Say("call.named.answer", facts))
        else:
            named.append(say("call.named.word", word=command.rest, in_axe=isinstance(game, Axe)))
    asked = scene.listener.name(scene.turn.seat) if scene.turn and scene.listener.shared else ""
    who = offer.commands[0].who or asked if offer.commands[0].verb is Verb.PLAY else ""
    key = "call.read_back" if offer.silence_confirms else "call.offer"
    return say(key, named=[speak([each]) for each in named], who=who)
