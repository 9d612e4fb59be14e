"""One thing said or keyed, or one silence, and what comes of it.

A caller's word is read back, offered, turned down and tried again, until it is the one they meant.
"""

from msgspec.structs import replace

from wordline.dialog import actions, commands, narration, wording
from wordline.dialog.actions import moves
from wordline.dialog.commands import Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import DONE, Outcome, explained, reply
from wordline.dialog.prompts import speak
from wordline.dialog.voice import confirm, keypad, listening, moment, timeouts
from wordline.dialog.voice.listening import echo, yes_no
from wordline.dialog.voice.reading import TALK, Reading, Sure
from wordline.dialog.voice.state import Call, Cursor, Input, Offer, Repair
from wordline.engine import clock

_OFFER_LASTS = 3  # Gathers. After that, a "yes" is more likely meant for somebody else.
_NO_LASTS = 3  # Silent Gathers. After that, a "no" is asked about before it takes a word back.
_KEEP_AN_OFFER = (Verb.REPEAT, Verb.SLOWER, Verb.FASTER)
_KEEP_A_PAUSE = (Verb.PAUSE, Verb.GOODBYE, *_KEEP_AN_OFFER)


class Exchange:
    def __init__(self, context: InputContext, call: Call, cursor: Cursor) -> None:
        self.context, self.call, self.cursor = context, call, cursor
        key = moment.key(context)
        self.repair = call.repair if call.repair.key == key else Repair(key)
        self.offer = self._standing_offer(key)  # In the end, the one that the next Gather is for.
        self.question = ""  # What is asked back, after all the news.
        self.outcome = DONE
        self.heard = False  # The caller addressed us.
        self.done: Command | None = None
        self.reading = ""  # For the operator's log.

    def take(self, said: Input) -> None:
        if said.keys:
            self._take_keys(said.keys)
        elif said.speech:
            self._take_speech(said)
        elif self.offer and self.offer.silence_confirms and self._is_true_silence():
            self._carry_out(self.offer.commands[0])
        if self.offer and not self.heard:
            self._wait_on(self.offer, drowned=bool(said.speech))

    def _standing_offer(self, key: str) -> Offer | None:
        offer = self.call.offer
        if offer is None or self._gathers_since_offer() > _OFFER_LASTS:
            return None
        outlives_ask = all(not self._is_for_the_ask(command) for command in offer.commands)
        return offer if offer.key == key or outlives_ask else None

    def _is_for_the_ask(self, command: Command) -> bool:
        return actions.action_for(self.context, command.verb).for_the_ask

    def _gathers_since_offer(self) -> int:
        return self.cursor.response - self.call.response + 1

    def _is_true_silence(self) -> bool:
        """Not a stale request, nor the wait after an apology, when a "no" may have been lost."""
        return self.cursor.response >= self.call.response and not self.cursor.faults

    def _take_keys(self, keys: str) -> None:
        picked = keypad.choice(self.offer.shown, keys) if self.offer else None
        if picked:
            self._settle(picked)
        elif self.offer and keys == "*":  # The Gather closed on it, so any digit after it is lost.
            self._make(self.offer)
        else:
            self._follow(keypad.read(self.context, keys, greeting=self.cursor.response == 1))

    def _take_speech(self, said: Input) -> None:
        cue = speak([moment.cue(self.context, self.offer)], self.cursor.key)
        speech = echo.without_cue(said.speech, cue)
        if not speech or echo.is_echo(self.context, speech, f"{self._last_said()} {cue}"):
            self.reading = "echo"
        elif picked := self._picked(speech):
            self._settle(picked)
        elif (self.offer or self.repair.played) and yes_no.opens_with_no(speech):
            self._take_correction(said._replace(speech=yes_no.after_no(speech, self.context.names)))
        elif self.offer and self.offer.silence_confirms and yes_no.hesitates(speech):
            self._hold(self.offer, said._replace(speech=speech))
        else:
            self._try(said._replace(speech=self._in_context(speech)))

    def _take_correction(self, retry: Input) -> None:
        """A no with more after it: the word that was meant, or something said to a passenger."""
        offer = self.offer
        if offer and not retry.speech:
            self._make(replace(offer, silence_confirms=False))
        elif offer is None and (not retry.speech or self.cursor.quiet >= _NO_LASTS):
            self._follow(Reading((Command(Verb.OOPS),)))
        else:
            speech = listening.marked(
                self.context, retry.speech, offer.commands[0] if offer else None
            )
            self._turn_down()
            if not self._try(retry._replace(speech=speech)):
                self._ask_again()

    def _hold(self, offer: Offer, said: Input) -> None:
        """The caller says to wait, so only a yes will do now."""
        if not (yes_no.has_a_move(said.speech) and self._try(said)):
            self._make(replace(offer, silence_confirms=False))

    def _in_context(self, speech: str) -> str:
        """A word after a bare "I'm out" goes out. A no to a suggestion isn't part of the answer."""
        expecting = self.context.expecting
        letters = expecting.letters
        if (
            letters
            and self.call.last_verb == letters.verb
            and self.call.said_key == self.repair.key
        ):
            return listening.marked(self.context, speech, Command(letters.verb))
        own = yes_no.after_no(speech)
        return own if own and expecting.on_yes else speech

    def _last_said(self) -> str:
        context = self.context
        prompt = narration.prompt(context.view) if context.session else [moment.MENU]
        return f"{self.call.said} {speak([*prompt, timeouts.reworded(context)], self.cursor.key)}"

    def _picked(self, speech: str) -> Command | None:
        """The reply to an offer, or to the read-back of a word that went straight in."""
        if self.offer:
            return yes_no.choice(self.offer.shown, speech)
        if self.repair.played and yes_no.is_no(speech, self.repair.played):
            return yes_no.NO if self.cursor.quiet < _NO_LASTS else None
        is_yes = self.repair.played and commands.parse(speech).verb == Verb.YES
        return Command(Verb.CHAT) if is_yes else None

    def _settle(self, picked: Command) -> None:
        self.reading = str(Reading((picked,)))
        offer = self.offer
        if picked.verb != Verb.NO:
            self.offer = None
            if offer and picked.verb == Verb.REPEAT:  # Not the offer that we have just made.
                self.call = replace(self.call, said="")
            self._carry_out(picked)
            return
        self._turn_down()
        if offer and (others := offer.commands[len(offer.shown) :]):
            self._make(Offer(others, offer.key))
        elif offer is None or any(each.verb in commands.MOVES for each in offer.commands):
            self._ask_again()
        else:
            self.outcome += reply("call.never_mind")

    def _try(self, said: Input) -> Reading:
        """Read new speech. If it is another try, any offers were wrong."""
        repair = self.repair.refusing(*self.offer.shown) if self.offer else self.repair
        reading = listening.second_thoughts(self.context, repair, said) if repair.played else TALK
        if not reading:
            repair = Repair(repair.key) if repair.played else repair
            reading = listening.read(self.context, repair, said)
        if reading.is_try:
            self.repair = repair.trying(said.speech)
        self._follow(reading, said.speech)
        return reading

    def _follow(self, reading: Reading, speech: str = "") -> None:
        self.reading = str(reading)
        if not reading or self._is_too_early(reading):
            return
        if reading.commands and reading.sure is Sure.CERTAIN:
            self._carry_out(reading.commands[0], speech)
            return
        self.heard, self.offer = True, None
        if reading.refusal:
            self.outcome += explained(reading.refusal, self.context.table)
        if reading.commands:
            self._make(Offer(reading.commands, self.repair.key, reading.sure is Sure.CLEAR))
        elif reading.refusal is None or reading.refusal.reason == "not_a_word":
            self._ask_again()

    def _is_too_early(self, reading: Reading) -> bool:
        """Whether this is a move, made before the caller heard what is asked now."""
        is_move = any(self._is_for_the_ask(command) for command in reading.commands)
        if not is_move or self.cursor.key == self.repair.key:
            return False
        if self.context.table and self.context.table.game.asks_questions:
            self.outcome += reply("refused.too_late")
        return True

    def _carry_out(self, command: Command, speech: str = "") -> None:
        context, offer = self.context, self.offer
        self.heard, self.done, self.offer = True, command, None
        command = replace(command, again=self.call.last_verb == command.verb)
        if command.verb not in _KEEP_A_PAUSE:
            self.outcome += Outcome(reprompt=context.line.away)
            context.come_back()
        if command.verb == Verb.OOPS:
            self._take_back(instead=command.rest)
        elif command.verb != Verb.REPEAT:
            self._act(command, speech)
        elif offer is None:
            self._repeat()
        if offer and command.verb in _KEEP_AN_OFFER:
            self.offer, self.question = offer, confirm.about(context, offer)

    def _act(self, command: Command, speech: str = "") -> None:
        context = self.context
        before, also = context.progress, moves.also_a_word(context, command, speech)
        self.outcome += actions.act(context, command, also)
        if command.verb == Verb.PLAY and context.progress != before and context.expecting.undo:
            assert context.session
            context.session.run()  # The bots reply first: "no" is for the position after them.
            self.repair = replace(self.repair, played=command.rest, key=moment.key(context))

    def _repeat(self) -> None:
        if self.call.said and self.call.said_key == self.repair.key:
            self.outcome += reply("call.verbatim", speech=self.call.said)
            self.outcome += Outcome(reprompt=True)
        else:
            self._act(Command(Verb.REPEAT))

    def _turn_down(self) -> None:
        """The caller says no: to an offer, or else to the word that has just been played."""
        self.heard = True
        if self.offer:
            self.repair, self.offer = self.repair.refusing(*self.offer.shown), None
        else:
            self._take_back()

    def _take_back(self, instead: str = "") -> None:
        standing = moment.own_words(self.context)
        self._act(Command(Verb.OOPS))
        wrong = [Command(Verb.PLAY, word) for word in standing - moment.own_words(self.context)]
        key = moment.key(self.context)
        if key != self.repair.key:
            self.repair = replace(self.repair.refusing(*wrong), key=key, played="")
            self.cursor = replace(self.cursor, key=key)
            if instead:
                self._act(Command(Verb.PLAY, instead))

    def _ask_again(self) -> None:
        self.heard = True
        self.repair = replace(self.repair, misses=self.repair.misses + 1)
        if self.context.turn or self.context.expecting.may_lay_down:
            self._ask(confirm.again(self.context, self.repair.misses))

    def _make(self, offer: Offer) -> None:
        self.heard, self.offer = True, offer
        self._ask(confirm.about(self.context, offer), timeouts.for_reply(offer))

    def _wait_on(self, offer: Offer, *, drowned: bool) -> None:
        """No reply yet. Talk may have drowned a "no", so only a later silence confirms."""
        lapses = self._gathers_since_offer() >= _OFFER_LASTS
        if lapses or not (drowned or offer.silence_confirms or self.cursor.faults):
            self.offer = None
        if lapses and offer.silence_confirms:
            self.outcome += reply("call.unplayed", command=offer.commands[0])
        elif self.cursor.faults:
            self._make(offer)
        elif drowned and offer.silence_confirms:
            self._stop_clock(timeouts.for_reply(offer))

    def _ask(self, question: str, wait: float = 0) -> None:
        self.question = question
        cue = speak([moment.cue(self.context, self.offer)])
        self._stop_clock(wording.reading_time(f"{question} {cue}", self.context.phone.pace) + wait)

    def _stop_clock(self, seconds: float) -> None:
        context = self.context
        if context.session and context.turn:
            context.session.table = clock.extend(
                context.session.table, context.line, context.turn, seconds
            )
