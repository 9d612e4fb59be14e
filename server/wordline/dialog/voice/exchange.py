"""One thing said or keyed, or one silence, and what comes of it.

A call is in one of the states in `pending.py`, and every transition between them is here:

    Listening  -- a clear word, played at once -->  JustPlayed
    Listening  -- one doubtful or costly thing -->  Confirming
    Listening  -- several                      -->  Choosing
    Confirming, Choosing  -- yes, or a number  -->  Listening or JustPlayed
    Confirming, Choosing  -- no                -->  the runners-up, or Listening
    JustPlayed -- no, which takes the word back ->  Listening
    any        -- something new                -->  as from Listening
"""

from msgspec.structs import replace

from wordline.dialog import actions, confirm, narration, wording
from wordline.dialog.commands import MOVES, WORDINGS, Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import DONE, Outcome, explained, reply
from wordline.dialog.pending import (
    MOST_OFFERED,
    Choosing,
    Confirming,
    JustPlayed,
    Listening,
    Offer,
    Pending,
    Tries,
)
from wordline.dialog.prompts import Rank, Say, speak
from wordline.dialog.understanding.reading import Reading, Stance, Sure
from wordline.dialog.voice import recogniser, timeouts
from wordline.dialog.voice.state import Call, Cursor
from wordline.engine import clock
from wordline.engine.game import Step
from wordline.language.text import tokens

_OFFER_LASTS = 3  # Gathers. After that, a "yes" is more likely meant for somebody else.
_NO_LASTS = 3  # Silent Gathers. After that, a "no" is asked about before it takes a word back.
_TIP_AFTER = 2  # Unplaced utterances in one turn.
_KEEP_AN_OFFER = (Verb.REPEAT, Verb.SLOWER, Verb.FASTER, Verb.WAIT)
_KEEP_A_PAUSE = (Verb.PAUSE, Verb.GOODBYE, Verb.GAMES, Verb.SWITCH, *_KEEP_AN_OFFER)


class Exchange:
    """`take` it once, and then read the result from its public attributes."""

    def __init__(self, context: InputContext, call: Call, cursor: Cursor) -> None:
        self.context, self.call, self.cursor = context, call, cursor
        self._asked_for = context.prompt_id
        self._speech = ""
        is_current = call.prompt_id == self._asked_for
        self.tries = call.tries if is_current else Tries()
        self.state: Pending = self._standing(call.state, is_current)
        self.outcome = DONE
        self.question: Say | None = None  # What is asked back, after all the news.
        self.addressed = False  # The caller spoke to us, and not to a passenger.
        self.unplaced = False
        self.confirmed = False  # They said yes to an offer.
        self.done: Command | None = None

    def take(self, reading: Reading | None, speech: str = "") -> None:
        """With no reading, the caller was silent."""
        self._speech = speech
        stance, state = reading.stance if reading else None, self.state
        self.addressed = stance not in (None, Stance.ECHO, Stance.UNPLACED)
        match state, stance:
            case Confirming(on_silence=True), None if self._is_true_silence():
                self._carry_out(state.command)
            case Confirming() | Choosing(), None | Stance.ECHO:
                self._wait_on(state, drowned=stance is Stance.ECHO)
            case Confirming(on_silence=False), Stance.UNPLACED if self._is_conferring(state):
                self._wait_on(state, drowned=False)
            case Confirming() | Choosing(), Stance.UNPLACED:
                self._ask_once_more(state)
            case Confirming(), Stance.HESITATES:
                self._make(replace(state, on_silence=False))
            case Choosing(), Stance.HESITATES:
                self._make(state)
            case _, Stance.UNPLACED:
                self._shrug()
            case _, Stance.ACCEPTS if reading:
                self.state, self.confirmed = Listening(), True
                self._carry_out(reading.commands[0], repeats_offer=True)
            case _, Stance.DENIES if reading:
                self._deny(reading)
            case _, Stance.NEW if reading:
                if reading.tried and isinstance(state, Confirming | Choosing):
                    self.tries = self.tries.passing_over(*state.offered)
                elif (
                    reading.tried and state.played and reading.commands[:1] != (Command(Verb.OOPS),)
                ):
                    self.tries = Tries()
                self._follow(reading)
                if reading.aside:
                    self.outcome += actions.act(self.context, reading.aside)

    def did(self, verb: str) -> bool:
        return self.done is not None and self.done.verb == verb

    def _standing(self, state: Pending, is_current: bool) -> Pending:
        """The stored state, unless what it asked about has passed."""
        if isinstance(state, JustPlayed) and is_current:
            is_next = self.cursor.quiet < _NO_LASTS and not self.cursor.unplaced
            return replace(state, fresh=state.fresh and is_next)
        outlives_ask = state.offered and not any(map(self.is_for_the_ask, state.offered))
        is_recent = self._gathers_since_offer() <= _OFFER_LASTS
        return state if is_recent and (is_current or outlives_ask) else Listening()

    def is_for_the_ask(self, command: Command) -> bool:
        return actions.action_for(self.context, command.verb).for_the_ask

    def _gathers_since_offer(self) -> int:
        return self.cursor.response - self.call.response + 1

    def _is_true_silence(self) -> bool:
        """Not a stale request, nor the wait after an apology, when a "no" may have been lost."""
        return self.cursor.response >= self.call.response and not self.cursor.faults

    def _is_conferring(self, offer: Confirming) -> bool:
        """Asked for a final answer, people round one phone go on talking it over."""
        is_an_answer = offer.command.verb == Verb.PLAY and self.context.expecting.question
        return bool(is_an_answer and self.context.seats[1:] and tokens(self._speech)[1:])

    def _follow(self, reading: Reading) -> None:
        if reading.tried:
            self.tries = self.tries.trying(reading.tried)
        if any(map(self.is_for_the_ask, reading.commands)) and self._came_too_late(reading):
            return
        if reading.commands and reading.sure is Sure.CERTAIN:
            self._carry_out(reading.commands[0], reading.also)
            return
        played, self.state = self.state.played, Listening()
        if reading.refusal:
            self.outcome += explained(reading.refusal, self.context.table)
        if reading.commands:
            shown = 1 if reading.alone else MOST_OFFERED
            self._offer(reading.commands, shown, reading.sure is Sure.CLEAR, played)
        elif reading.refusal is None or reading.refusal.reason == "not_a_word":
            self._ask_again()

    def _came_too_late(self, reading: Reading) -> bool:
        """Whether the caller spoke before hearing what is asked now."""
        is_late = self.cursor.key != self._asked_for
        table, would_count = self.context.table, reading.commands[0].verb != Verb.GUESS
        if is_late and would_count and table and table.game.asks_questions:
            self.outcome += reply("refused.too_late")
        return is_late

    def _deny(self, reading: Reading) -> None:
        state, self.state = self.state, Listening()
        if isinstance(state, JustPlayed):
            self._carry_out(Command(Verb.OOPS))
        else:
            self.tries = self.tries.refusing(*state.offered)
        if reading.commands or reading.refusal:
            self._follow(reading)
        elif isinstance(state, Confirming | Choosing) and state.runners_up:
            self._offer(state.runners_up)
        elif state.offered and not any(each.verb in MOVES for each in state.offered):
            self.outcome += reply("confirm.never_mind") + Outcome(reprompt=not self.context.turn)
            if self.context.table is None:
                self.outcome += reply("general.menu")
        else:
            self._ask_again()

    def _carry_out(self, command: Command, also: str = "", *, repeats_offer: bool = False) -> None:
        context, state, before = self.context, self.state, self.context.progress
        self.addressed, self.done = True, command
        if command.verb not in _KEEP_A_PAUSE:
            self.outcome += Outcome(reprompt=context.line.away)
            context.come_back()
        if command.verb != Verb.REPEAT:
            self._act(replace(command, again=self.call.last_verb == command.verb), also)
        elif not state.offered:
            self._repeat(verbatim=not repeats_offer)
        # A move that was read back is as good as made to its player, so no aside may drop it.
        is_read_back = isinstance(state, Confirming) and state.on_silence
        is_an_aside = command.verb not in (*MOVES, Verb.PAUSE) and context.progress == before
        is_kept = command.verb in _KEEP_AN_OFFER or (is_read_back and is_an_aside)
        if isinstance(state, Confirming | Choosing) and is_kept:
            self.state, self.question = state, confirm.about(context, state)

    def _act(self, command: Command, also: str) -> None:
        context, before, undo = self.context, self.context.progress, self.context.expecting.undo
        self.outcome += actions.act(context, command, also)
        if before and context.table and context.table.id != before[0]:
            undo = context.expecting.undo  # No word has just been played at this other table.
        if context.progress == before:
            is_after_a_word = isinstance(self.state, JustPlayed)
            self.state = JustPlayed(self.state.played, False) if is_after_a_word else Listening()
            return
        if context.session:
            context.session.run()  # Bots reply now, so that a "no" is for the position after them.
        now = context.expecting.undo
        had, has = undo.words if undo else frozenset(), now.words if now else frozenset()
        if command.verb == Verb.OOPS:
            self.tries = self.tries.refusing(*(Command(Verb.PLAY, word) for word in had - has))
            self.cursor = replace(self.cursor, key=context.prompt_id)
        elif not has - had:
            self.tries = Tries()
        self._asked_for = context.prompt_id
        self.state = next((JustPlayed(word) for word in has - had), Listening())
        if has - had and not context.seated.table.in_company:
            self.outcome += Outcome(afterwards=(Say("call.how_to_correct", rank=Rank.LESSON),))

    def _repeat(self, *, verbatim: bool) -> None:
        if self.context.table and set(tokens(self._speech)) & set(WORDINGS["the_prompt"]):
            whose_turn = narration.why_not_asked(self.context.view)
            self.outcome += Outcome(tuple(whose_turn), reprompt=True)
        elif verbatim and self.call.said and self.call.prompt_id == self._asked_for:
            self.outcome += reply("call.verbatim", speech=self.call.said) + Outcome(reprompt=True)
        else:
            self.outcome += actions.act(self.context, Command(Verb.REPEAT))

    def _shrug(self) -> None:
        """Talk is ignored only in a game, and not after a star. The second time earns a tip."""
        table, before = self.context.table, self.cursor.unplaced
        self.unplaced = True
        if table and table.phase == "playing" and self.call.last_verb == Verb.LISTEN:
            self.addressed = True
            self.outcome += reply("general.missed") + Outcome(reprompt=True)
        elif self.call.last_verb == Verb.WAIT and not before:
            pass  # They asked us to wait, and are dealing with something.
        elif table is None or table.phase != "playing":
            self.addressed = True
            self.outcome += actions.act(self.context, Command(Verb.PUZZLED, again=before % 2 == 1))
        elif before + 1 == _TIP_AFTER and self.context.turn:
            rank = Rank.LESSON if len(self.context.seats) > 1 else Rank.NEWS
            self.outcome += Outcome((self.context.view.game.say("tip")._replace(rank=rank),))

    def _ask_again(self) -> None:
        self.tries = replace(self.tries, misses=self.tries.misses + 1)
        if self.context.turn or self.context.expecting.may_lay_down:
            self._ask(confirm.again(self.context, self.tries.misses))
        else:
            self.outcome += reply("confirm.never_mind")

    def _offer(
        self,
        found: tuple[Command, ...],
        shown: int = MOST_OFFERED,
        on_silence: bool = False,
        played: str = "",
    ) -> None:
        if len(found[:shown]) == 1:
            self._make(Confirming(found[0], on_silence, found[1:], played))
        else:
            self._make(Choosing(found[:shown], found[shown:], played))

    def _make(self, offer: Offer) -> None:
        self.addressed, self.state = True, offer
        self._ask(confirm.about(self.context, offer), timeouts.for_reply(offer))

    def _ask_once_more(self, offer: Offer) -> None:
        """Something was said, but no answer. It may have drowned a "no", so nothing is assumed."""
        self.unplaced = True
        if self.cursor.unplaced:
            self._give_up(offer)
        else:
            self.outcome += reply("general.missed")
            self._make(offer)

    def _wait_on(self, offer: Offer, *, drowned: bool) -> None:
        on_silence = isinstance(offer, Confirming) and offer.on_silence
        if self._gathers_since_offer() >= _OFFER_LASTS and on_silence:
            self._give_up(offer)
        elif self.cursor.faults:
            self._make(offer)
        elif drowned and on_silence:
            self._stop_clock(timeouts.for_reply(offer))
        elif not (drowned or on_silence):
            self.state = Listening()  # Only for this Gather: a late yes still finds the offer.

    def _give_up(self, offer: Offer) -> None:
        self.addressed, self.state = True, Listening()
        self.outcome += reply("confirm.lapsed", command=offer.offered[0])

    def _ask(self, question: Say, wait: float = 0) -> None:
        self.question = question
        speech = speak([question, recogniser.cue(self.context, self.state)])
        self._stop_clock(wording.reading_time(speech, self.context.phone.pace) + wait)

    def _stop_clock(self, seconds: float) -> None:
        context = self.context
        if context.table and context.turn:
            context.apply(Step(clock.extend(context.table, context.line, context.turn, seconds)))
