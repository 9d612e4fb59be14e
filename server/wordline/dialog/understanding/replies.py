"""The reply to what we last asked: yes, no, a number, the thing itself again, or a correction."""

import re
from collections.abc import Sequence
from dataclasses import replace

from wordline import hearing, words
from wordline.dialog import commands, people, wishes
from wordline.dialog.commands import SMALL_TALK, WORDINGS, Command, Verb
from wordline.dialog.pending import MOST_OFFERED, Confirming, JustPlayed, Listening, Tries
from wordline.dialog.understanding import corrections, line_up, moves, word
from wordline.dialog.understanding.reading import Chance, Reading, Stance, Sure, certain, offered
from wordline.dialog.understanding.utterance import Utterance
from wordline.language.intents import NONE
from wordline.language.numbers import number
from wordline.language.text import one_word, tokens

_HEARD = WORDINGS["heard"]
_LIKELY, _POSSIBLE = 0.75, 0.15  # By sound.
_LONGEST_YES = 7  # Words.
_HESITATION = re.compile(rf"\b(?:{'|'.join(_HEARD['hesitations'])})\b")
_A_PLACE = re.compile(rf"(?:{'|'.join(_HEARD['a_place'])})\b")
_NO = Reading(stance=Stance.DENIES)
_STOPPING = (Verb.LEAVE, Verb.END, Verb.PAUSE, Verb.HOLD, Verb.GOODBYE)
_ASKING = frozenset(WORDINGS["opening_a_question"]) - {"do"}  # "Do it".
_SEATING = (Verb.COMPANY, Verb.RESEAT, Verb.PLAYERS)
_AROUND_A_WORD = {*_HEARD["agreeing"], *_HEARD["marker_words"], "just", "first", "sorry", "oh"}
_UNDO = Command(Verb.OOPS)
_FOR_EVERYBODY: dict[str, str] = {Verb.PAUSE: Verb.HOLD, Verb.LEAVE: Verb.END}


def read(said: Utterance) -> Reading | None:
    if isinstance(said.pending, JustPlayed):
        return _after_a_word(said, said.pending)
    if said.pending.offered:
        return _to_an_offer(said)
    return line_up.denied(said) or _after_a_verdict(said)


def last_resort(said: Utterance) -> Reading | None:
    """A no to a question of ours is a no, and a hello is answered, whatever the rest was."""
    offer = next(iter(said.pending.offered), None)
    is_a_no = offer and offer.verb not in commands.MOVES and said.without_fillers[:1] == [Verb.NO]
    if said.hails_us and said.spoken and said.playing and not offer:
        return certain(Command(Verb.GREETING))
    return _NO if is_a_no else None


def _after_a_verdict(said: Utterance) -> Reading | None:
    """A change to an answer that has been marked. The game says why it stands."""
    game, table = said.context.game, said.context.table
    if not (game and table and table.state and game.last_question(table.state)):
        return None
    is_about_the_last = said.first and not said.tries.heard and corrections.looks_back(said)
    return certain(_UNDO) if is_about_the_last and not moves.is_right(said, said.text) else None


def _to_an_offer(said: Utterance) -> Reading | None:
    choices = said.pending.offered
    if picked := _by_letter(said) or _by_name(said) or _by_number(said) or _by_either_end(said):
        return _accepts(picked)
    if said.pending.played and said.command.verb == Verb.OOPS:
        return certain(_UNDO)  # It is about the word that went in, not about the offer.
    if choices[0].verb not in commands.MOVES and (insisted := corrections.insisted_on(said)):
        return _retry(said, insisted, Command(Verb.PLAY)) if said.expecting.move else _NO
    if corrections.is_no(said, choices[0].rest):
        return _NO
    if amended := _for_everybody(said, choices[0]) or _another(said, choices[0]):
        return offered([amended])._replace(stance=Stance.DENIES)
    if choices[0].verb in _SEATING and said.playing and _names_the_players(said):
        return _accepts(Command(Verb.PLAYERS, said.text))
    if is_yes(said):
        return _accepts(choices[0])
    if said.spoken and (reading := _by_sound(said, choices)):
        return reading
    is_move = choices[0].verb in commands.MOVES
    correction = corrections.to_an_offer(said, choices[0].rest) if is_move else None
    if correction and correction.retry:
        if choices[1:] and (picked := _by_name(said.saying(correction.retry))):
            return _accepts(picked)  # The no was to the first of them.
        reading = _retry(said, correction.retry, choices[0])
        if tokens(correction.retry) == [choices[0].rest] and not corrections.has_a_no(said):
            # "I said foxy", to "Was that foxy?". Either it was, or it has been misheard again.
            return offered([choices[0], *reading.commands]) if said.spoken else _accepts(choices[0])
        return reading
    if not is_move and _ends_in_a_move(said):
        return None  # "No wait, never mind. It's defeat".
    if not is_move and (answer := _in_other_words(said, choices[0])) is not None:
        return _accepts(choices[0]) if answer else _NO
    agrees = said.means(Verb.YES, Verb.AGAIN if said.over else Verb.YES, chance=Chance.POSSIBLE)
    if agrees and "?" not in said.text and said.tokens[0] not in _ASKING:
        return _accepts(choices[0])
    might_be_talk = is_move and said.spoken and said.shared
    least = Chance.PROBABLE if is_move else Chance.POSSIBLE
    if said.means(Verb.NO, Verb.OOPS, chance=least) and not might_be_talk:
        return _NO
    if is_move and said.tokens[:1] == [Verb.NO] and correction and not said.expecting.question:
        return _NO  # A word is cheap to say again, as an answer is not.
    hesitates = correction or _HESITATION.search(" ".join(said.tokens[:_LONGEST_YES]))
    waits = isinstance(said.pending, Confirming) and said.pending.on_silence and hesitates
    has_a_move = not set(said.tokens).isdisjoint(_HEARD["marker_words"])
    return Reading(stance=Stance.HESITATES) if waits and not has_a_move else None


def _ends_in_a_move(said: Utterance) -> bool:
    last = said.saying(said.clauses[-1])
    is_free = said.clauses[1:] and last.command.verb in (Verb.WORDS, Verb.PLAY)
    may_be_one = is_free and moves.could_be_move(said, last.bare)
    return bool(may_be_one) and last.means(NONE, Verb.PLAY, chance=Chance.ANY)


def _for_everybody(said: Utterance, offer: Command) -> Command | None:
    """An offer to pause or leave, widened by "no, I mean everyone"."""
    if not (said.playing and said.context.seated.table.lines[1:]):
        return None
    if offer.verb not in _FOR_EVERYBODY or said.intent[0] in _STOPPING:
        return None
    return Command(_FOR_EVERYBODY[offer.verb]) if wishes.is_for_everybody(said.text) else None


def _another(said: Utterance, offer: Command) -> Command | None:
    """The name in "no, Van Squad", or the word in "no, sticky instead of stack"."""
    is_mendable = offer.verb == Verb.NAME or (offer.verb == Verb.OOPS and offer.rest)
    correction = corrections.find(said, offer.rest) if is_mendable else None
    if correction is None or commands.parse(correction.retry).verb != Verb.WORDS:
        return None
    if offer.verb == Verb.OOPS:
        meant = one_word(correction.retry) or ""
        return Command(Verb.OOPS, meant) if words.is_word(meant) else None
    name = people.name_in(correction.retry)
    return Command(Verb.NAME, name) if people.could_be_name(name) else None


def _in_other_words(said: Utterance, offer: Command) -> bool | None:
    """Yes, no, or neither: by asking for the thing again, by carrying on, or by how it opens."""
    opening = commands.parse(next(iter(said.without_fillers), "")).verb
    is_qualified = not set(said.tokens).isdisjoint(_HEARD["qualifiers"])
    asks_again = not offer.rest and offer.verb not in WORDINGS["slots"] and said.means(offer.verb)
    if not is_qualified and (asks_again or opening == Verb.YES):
        return len(said.tokens) <= _LONGEST_YES or asks_again or None
    relents = sum(said.chances.get(verb, 0) for verb in (Verb.NO, Verb.OOPS, Verb.BACK))
    if offer.verb in _STOPPING and relents > Chance.PROBABLE:
        return False
    asks_for_more = said.means(said.intent[0]) and said.intent[0] not in (NONE, *SMALL_TALK)
    return False if opening == Verb.NO and not asks_for_more else None


def _names_the_players(said: Utterance) -> bool:
    """Whether it runs ahead to the question that a yes would bring."""
    names = people.players_in(said.text)
    is_free = said.command.verb == Verb.WORDS and not said.means(Verb.NO)
    if not (is_free and names[1:] and people.is_a_list(said.text)):
        return False
    is_parted = bool(people.names_in(said.text)[1:]) or people.has_sides(said.text)
    return all(map(people.is_surely_name, names)) or (is_parted and moves.clear(said) is None)


def _after_a_word(said: Utterance, state: JustPlayed) -> Reading | None:
    if said.command.verb == Verb.YES:
        return None
    if said.command.verb == Verb.OOPS:
        return certain(_UNDO)
    if corrections.insisted_on(said) == state.played:
        return certain(Command(Verb.STATUS))
    if corrections.is_no(said, state.played):
        if not said.playing and said.command.verb == Verb.NO:
            return None  # We have since asked about a rematch.
        return _NO if state.fresh else offered([_UNDO])
    if _is_a_whole_command(said):
        return None
    correction = corrections.find(said, state.played)
    if correction and correction.retry and (said.playing or one_word(correction.retry)):
        if tokens(correction.retry) == [state.played]:
            return certain(Command(Verb.REPEAT))
        is_word = one_word(correction.retry) or state.fresh
        if is_word and commands.parse(correction.retry).verb in (Verb.WORDS, Verb.PLAY):
            return _swap(said, state, correction.retry)
    if not said.playing or said.shared:
        return None
    is_spelled = said.spelling and 2 * len(said.spelling) > len(said.tokens)
    if is_spelled and (found := _spelled_instead(said, state.played)):
        return found
    if correction or _sounds_like_no(said):
        others = moves.doubtful(replace(said, tries=Tries())) if said.brief else None
        plays = [each for each in (others.commands if others else ()) if each.verb == Verb.PLAY]
        plays = plays[: MOST_OFFERED - 1]
        is_next_word = not correction and [said.tokens] == [[each.rest] for each in plays[:1]]
        return offered([*plays, _UNDO] if is_next_word else [_UNDO, *plays])
    return None


def _is_a_whole_command(said: Utterance) -> bool:
    """One of several words, such as "text me instead", which can't be a misheard correction."""
    command = said.command
    is_exact = not (command.rest or command.loose) and len(said.tokens) > 1
    return is_exact and command.verb not in (Verb.NO, Verb.CHAT, *commands.MOVES)


def _accepts(command: Command) -> Reading:
    return Reading((command,), Sure.CERTAIN, Stance.ACCEPTS)


def _retry(said: Utterance, retry: str, wrong: Command) -> Reading:
    """The new try in a correction, heard as the kind of move that it replaces."""
    if commands.parse(retry, said.context.names).verb not in commands.MOVES:
        retry = f"{wrong.who + ': ' if wrong.who else ''}{wrong.verb} {retry}"
    again = replace(said, text=retry, tries=said.tries.refusing(*said.pending.offered))
    reading = moves.doubtful(again) or Reading()
    return reading._replace(stance=Stance.DENIES)


def _swap(said: Utterance, state: JustPlayed, retry: str) -> Reading | None:
    """The word that was meant, heard as if the last had been taken back."""
    before = said.expecting.undo.before() if said.expecting.undo else None
    if before is None:
        return None
    marked = retry if commands.parse(retry).verb == Verb.PLAY else f"{Verb.PLAY} {retry}"
    tries = said.tries.refusing(Command(Verb.PLAY, state.played))
    reading = word.read(replace(said, text=marked, tries=tries, pending=Listening()), before)
    if state.fresh and said.playing:
        return (reading or Reading())._replace(stance=Stance.DENIES)
    return (
        offered([Command(Verb.OOPS, reading.commands[0].rest)])
        if reading and reading.commands
        else None
    )


def _spelled_instead(said: Utterance, played: str) -> Reading | None:
    """A spelling, straight after a word went in, of a word like it that the first now blocks."""
    before = said.expecting.undo.before() if said.expecting.undo else None
    if before is None or said.spelling == played:
        return None
    tries = said.tries.refusing(Command(Verb.PLAY, played))
    found = word.likeliest(replace(said, tries=tries), before)
    if not found or moves.could_be_move(said, found[0]):
        return None
    is_alike = any(word.are_alike(each, played) for each in found)
    return said.as_try(Command(Verb.OOPS, each) for each in found) if is_alike else None


def is_yes(said: Utterance) -> bool:
    assents = " ".join(commands.choice_in(said.text)) in WORDINGS["assent"]
    if assents or said.command.verb == Verb.YES:
        return True
    first = re.sub(r"(.)\1+$", r"\1", said.tokens[0]) if said.tokens else ""  # "Yesss"
    if commands.parse(first).verb != Verb.YES or len(said.tokens) > _LONGEST_YES:
        return False
    is_qualified = not set(said.tokens).isdisjoint(_HEARD["qualifiers"])
    return set(said.tokens[1:]) <= set(_HEARD["agreeing"]) or (
        not is_qualified and said.intent[0] in (Verb.YES, Verb.AGAIN, Verb.REPEAT, Verb.OOPS)
    )


def _by_letter(said: Utterance) -> Command | None:
    """Between homophones: "the one with a K"."""
    choices = said.pending.offered
    match said.tokens[-3:]:
        case [("with" | "without") as how, "a" | "an" | "the", letter] if len(letter) == 1:
            fitting = [each for each in choices if (letter in each.rest) == (how == "with")]
            is_choice = len(fitting) == 1 < len(choices) and said.command.verb != Verb.NO
            return fitting[0] if is_choice else None
    return None


def _by_name(said: Utterance) -> Command | None:
    choices, command = said.pending.offered, said.command
    if said.spoken and said.spelling:
        return next((each for each in choices if each.rest == said.spelling), None)
    named = tokens(command.rest)
    if command.verb == Verb.WORDS and choices[0].verb == Verb.PLAY:  # "Yeah, frog, final answer".
        named = [token for token in named if token not in _AROUND_A_WORD] or named
    if said.spoken and any(each.rest in words.homophones(" ".join(named)) for each in choices):
        return None  # Saying NIGHT again doesn't settle whether it was KNIGHT.
    for each in choices:
        repeats_a_word = named and command.verb in (Verb.WORDS, Verb.PLAY)
        if (command.verb == each.verb or repeats_a_word) and named == tokens(each.rest):
            return each
    return None


def _by_number(said: Utterance) -> Command | None:
    choices, chosen = said.pending.offered, commands.choice_in(said.text)
    if chosen[1:] and commands.parse(chosen[0]).verb in (Verb.YES, Verb.NO):
        del chosen[0]
    if chosen[1:] == ["one"]:  # "The second one".
        del chosen[1]
    place = number(chosen[0]) if len(chosen) == 1 else None
    # To "Was that four?", "one" is another answer. A texter is never offered numbers.
    is_answer = not said.spoken or (len(choices) == 1 and choices[0].rest.isdigit())
    return choices[place - 1] if place and place <= len(choices) and not is_answer else None


def _by_either_end(said: Utterance) -> Command | None:
    """The number in "like a car engine, number one", or in "the first one like the animal"."""
    if not said.pending.offered[1:]:
        return None
    if opening := _A_PLACE.match(" ".join(said.without_fillers)):
        return _by_number(said.saying(opening[0]))
    is_a_choice = said.clauses[1:] and not said.shared
    return _by_number(said.saying(said.clauses[-1])) if is_a_choice else None


def _by_sound(said: Utterance, choices: Sequence[Command]) -> Reading | None:
    """One unclear word. It can pick a move, which is then read out, but nothing costlier."""
    if _sounds_like_no(said):
        return _NO
    best = _likeliest_reply(said)
    picked = choices[int(best.value)] if best and best.chance > _LIKELY else None
    return _accepts(picked) if picked and picked.verb == Verb.PLAY else None


def _sounds_like_no(said: Utterance) -> bool:
    """A missed no costs far more than an imagined one, so a little likeness will do."""
    best = _likeliest_reply(said)
    return best is not None and best.value == "no" and best.chance > _POSSIBLE


def _likeliest_reply(said: Utterance) -> hearing.Guess | None:
    """Its value is "no", or the index of a choice."""
    if len(said.tokens) != 1 or said.command.verb != Verb.WORDS:
        return None
    ways, choices = {"no": _HEARD["no"], "0": _HEARD["yes"]}, len(said.pending.offered)
    if choices > 1:
        ways |= {str(n): [place] for n, place in enumerate(_HEARD["places"][:choices])}
    return next(iter(hearing.hear([said.text], hearing.Expected(phrases=ways)).guesses), None)
