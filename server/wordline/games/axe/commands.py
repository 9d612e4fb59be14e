"""What each command does in Axe-a-Word."""

from msgspec.structs import replace

from wordline import words
from wordline.dialog.action import Action, Needs
from wordline.dialog.actions import hints, info, lobby, moves
from wordline.dialog.commands import WORDINGS, Command, Verb
from wordline.dialog.context import InputContext
from wordline.dialog.outcome import Outcome, explained, reply
from wordline.dialog.prompts import Rank
from wordline.engine import names
from wordline.engine.game import Pass, Refusal, chance, refuse
from wordline.games.axe import coach, lexicon, listening, narration, rules
from wordline.games.axe.state import Axe, Play
from wordline.language.letters import letter_named
from wordline.language.text import one_word, tokens

_LEVELS = frozenset(WORDINGS["about_a_level"])


def _play(context: InputContext, command: Command) -> Outcome | Refusal:
    game: Axe = context.seated.table.state
    word = one_word(command.rest)
    if word is None or len(word) > names.LONGEST_WORD:
        return refuse("one_word") if context.turn else reply("general.puzzled")
    played = moves.make(context, Play(word), command.who)
    if isinstance(played, Refusal) and played.reason == "not_a_word":
        near = words.suggest(word, lambda other: rules.fault(game, other) is None, limit=2)
        told = explained(played, None) + reply("general.did_you_mean", words=near)
        if not near:
            return told
        likeliest = Command(Verb.PLAY, near[0], command.who)
        return told + reply("axe.yes_plays", word=near[0]) + Outcome(suggests=likeliest)
    return played


def _pass(context: InputContext, command: Command) -> Outcome | Refusal:
    return moves.make(context, Pass(), command.who)


def _take_back(context: InputContext, command: Command) -> Outcome | Refusal:
    table = context.seated.table
    if table.phase == "over" and table.setup.options.first_try:
        return refuse("daily_is_final")
    if table.phase == "over" and not all(table.seats[seat].taken for seat in table.in_play):
        return refuse("game_over")
    return moves.make(context, listening.take_back(context.view), command.who, any_seat=True)


def _letters(context: InputContext, command: Command) -> Outcome | Refusal:
    game: Axe = context.seated.table.state
    left = narration.left_for(game, context.view)
    if not command.rest:
        played = game.played[-12:]
        return reply("axe.letters", Rank.ANSWER, left=left, words=played, clearly=command.again)
    if _is_about_vowels(command):
        return reply("axe.vowels", Rank.ANSWER)
    letter = _letter_in(command.rest)
    if letter is None:
        return refuse("which_letter")
    if letter not in lexicon.CONSONANTS:
        return reply("axe.vowel", Rank.ANSWER, letter=letter)
    culprit = rules.crossed_by(game, narration.own_seat(context.view), letter)
    return reply("axe.consonant", Rank.ANSWER, letter=letter, free=letter in left, culprit=culprit)


def _rules(context: InputContext, command: Command) -> Outcome:
    """The commonest question has a short answer."""
    is_short = _is_about_vowels(command)
    return reply("axe.vowels", Rank.ANSWER) if is_short else info.rules(context, command)


def _is_about_vowels(command: Command) -> bool:
    return not set(tokens(command.rest)).isdisjoint(WORDINGS["vowels"])


def _letter_in(text: str) -> str | None:
    """The one letter that is asked about: "R", "an R", "the letter bee", "B for boy"."""
    said = [token for token in tokens(text) if token not in WORDINGS["around_a_letter"]]
    match said:
        case [name] | ["a" | "an", name] | [name, "for" | "as", *_]:
            return letter_named(name)
    return None


def _hint(context: InputContext, command: Command) -> Outcome | Refusal:
    table = context.seated.table
    if context.turn is None:
        return refuse("hint_off_turn")
    word = coach.hint(table.state, chance(table.seed, table.ask_id, "hint"))
    if word is None:
        return reply("axe.no_hint", Rank.ANSWER)
    meaning = {"clue": words.clue(word), "form": words.inflection(word)}
    clue = reply("axe.hint_clue", Rank.ANSWER, length=len(word), initial=word[0], **meaning)
    whole = reply("axe.hint_word", Rank.ANSWER, word=word)
    return hints.in_two_steps(context, table.ask_id, clue, whole)


def _options(context: InputContext, command: Command) -> Outcome:
    if context.table and context.table.bots and not _LEVELS.isdisjoint(tokens(command.rest)):
        return reply("axe.levels", Rank.ANSWER)
    return reply("axe.option_list", Rank.LONG)


def _match(context: InputContext, command: Command) -> Outcome | Refusal:
    """Follow a finished game with a match between the same players."""
    table = context.seated.table
    if table.phase != "over":
        return refuse("match_comes_after")
    options = replace(table.setup.options, match=True)
    return lobby.start(context, replace(table.setup, options=options))


ACTIONS: dict[str, Action] = {
    Verb.PLAY: Action(_play, for_the_ask=True),
    Verb.PASS: Action(_pass, for_the_ask=True, costly=True),
    Verb.OOPS: Action(_take_back, Needs.STARTED, costly=True),
    Verb.LETTERS: Action(_letters),
    Verb.RULES: Action(_rules, Needs.NOTHING),
    Verb.HINT: Action(_hint),
    "options": Action(_options, Needs.NOTHING),
    "match": Action(_match, Needs.TABLE),
}
