"""Time the host's speech with espeak-ng, over whole games played by call on the stand-in.

    python -m tools.speech_times [--games 3] [--no-cards] [--show]

The caller is heard cleanly, and misses every third question. Exits 1 if a limit is broken.
"""

import shutil
import subprocess
from itertools import cycle
from statistics import median
from typing import Any, NamedTuple

import click

from harness.players import axe_word, hand_word
from harness.rig import Rig, scratch_store
from wordline.decks import Deck
from wordline.decks.question import Category, Form
from wordline.dialog.prompts import say, speak
from wordline.dialog.wording import PAUSE

QUESTION_SECONDS = 15
_BETWEEN = "Wars, from one answer to the end of the next question"
_WITH_LETTERS = "Axe turn, with the letters left"
LIMITS = {"Axe turn": 8, _WITH_LETTERS: 10, _BETWEEN: 20}
OPENING_WORDS = 60
_WAV_HEADER, _BYTES_A_SECOND = 44, 2 * 22_050


class Game(NamedTuple):
    opening: str
    speeches: list[tuple[str, str]]  # What kind of speech, and its words.
    turns: int
    gathers: int


def seconds(speech: str) -> float:
    """How long espeak-ng takes to say it at its default speed, with the pauses that we ask for."""
    command = ["espeak-ng", "--stdout", "--stdin"]
    text = speech.replace(PAUSE, " ").encode()
    audio = subprocess.run(command, input=text, capture_output=True, check=True).stdout
    return (len(audio) - _WAV_HEADER) / _BYTES_A_SECOND + 0.3 * speech.count(PAUSE)


def play_axe(caller: Any) -> Game:
    opening, speeches = caller.say("axe a word"), []
    first = caller.call.speech_gathers
    while caller.view["phase"] == "playing":
        word = axe_word(caller)
        heard = caller.say(f"play {word}" if word else "pass")
        kind = _WITH_LETTERS if "Left:" in heard else "Axe turn"
        speeches.append((kind if caller.view["phase"] == "playing" else "Axe ending", heard))
    return Game(opening, speeches, len(speeches), caller.call.speech_gathers - first)


def play_wars(caller: Any) -> Game:
    opening, speeches, turns = caller.say("wordie wars"), [], 0
    first, knows = caller.call.speech_gathers, cycle([True, True, False])
    while caller.view["phase"] == "playing":
        turns += 1
        heard = caller.say(_wars_move(caller, knows=next(knows)))
        if caller.call.gather.num_digits:
            speeches.append(("Wars read-back", heard))
            heard = caller.say("yes")
        speeches.append(
            (_BETWEEN if caller.table.state.question else "Wars, with no question", heard)
        )
    return Game(opening, speeches, turns, caller.call.speech_gathers - first)


def _wars_move(caller: Any, *, knows: bool) -> str:
    game = caller.table.state
    if game.scoop:
        return "pass"
    if word := hand_word(caller, caller.view["seats"][0]["name"]):
        return f"out with {word}"
    if game.question is None:
        return "Word Nerd"
    answer = game.question.answer
    return (
        f"play {' '.join(answer) if game.question.form is Form.LETTERS else answer}"
        if knows
        else "pass"
    )


def _report(games: list[Game], *, show: bool) -> bool:
    """Print the figures for some games of one kind. True if a limit is broken."""
    timed = [(kind, seconds(said), said) for game in games for kind, said in game.speeches]
    longest_opening = max(len(game.opening.replace(PAUSE, " ").split()) for game in games)
    broken = longest_opening >= OPENING_WORDS
    for kind in dict.fromkeys(kind for kind, _, _ in timed):
        times = [time for each, time, _ in timed if each == kind]
        broken |= max(times) >= LIMITS.get(kind, float("inf"))
        click.echo(
            f"{kind}: median {median(times):.1f} s, worst {max(times):.1f} s, of {len(times)}"
        )
    gathers = sum(game.gathers for game in games) / sum(game.turns for game in games)
    click.echo(f"Longest opening: {longest_opening} words. Speech Gathers a turn: {gathers:.2f}\n")
    if show:
        click.echo("\n".join(f"       {game.opening}" for game in games))
        click.echo("\n".join(f"{time:5.1f}  {said}" for _, time, said in timed) + "\n")
    return broken


def _report_cards(deck: Deck) -> bool:
    """Every card after the longest lead-in, with its cue. True if one is too long."""
    team = {"roller": "Player 1", "partner": "Player 2", "you_roll": False, "you_partner": False}
    roll, timed = speak([say("wars.rolled", first=False, **team)]), []
    for question in (deck.question(n, each) for n in range(deck.cards) for each in Category):
        contest = question.category is Category.VERSUS
        asked = say("wars.question", question=question, contest=contest, first=False)
        cue = say("wars.cue.answer", name="", form=question.form)
        timed.append((seconds(f"{roll} {speak([asked, cue])}"), question.id))
    too_long = [f"{id} ({time:.1f} s)" for time, id in timed if time >= QUESTION_SECONDS]
    times = [time for time, _ in timed]
    click.echo(
        f"Every card with its lead-in: median {median(times):.1f} s, worst {max(times):.1f} s"
    )
    if too_long:
        click.echo(f"Too long: {', '.join(too_long)}")
    return bool(too_long)


@click.command()
@click.option("--games", default=3, type=click.IntRange(1, 40), help="Games of each kind.")
@click.option("--cards/--no-cards", default=True, help="Also time every card, which is slow.")
@click.option("--show", is_flag=True, help="List every speech with its time.")
def main(games: int, cards: bool, show: bool) -> None:
    """Play whole games against bots, and time what the caller hears."""
    if shutil.which("espeak-ng") is None:
        raise click.ClickException("espeak-ng is not installed (Debian: apt install espeak-ng).")
    broken = False
    with (
        scratch_store() as url,
        Rig(url) as rig,
    ):
        for play in (play_axe, play_wars):
            played = []
            for _ in range(games):
                caller = rig.player("Ann")
                caller.ring()
                played.append(play(caller))
                caller.hang_up()
            broken |= _report(played, show=show)
        broken |= cards and _report_cards(rig.service.env.deck)
    raise SystemExit(broken)


if __name__ == "__main__":
    main()
