"""Play whole games on the stand-in, and print what they would cost, as a Markdown table.

    python -m tools.costs [--games 5] [--by call] [--only '4 players']

Every player has a phone, thinks for ten seconds, and is transcribed without error. In Axe-a-Word
they play common words of about five letters until none is left. In Wordie Wars they answer seven
questions in ten, pass the rest, and go out as soon as their cards make an everyday word.
"""

from collections.abc import Iterator
from random import Random
from statistics import mean

import click

from harness.players import axe_word, hand_word
from harness.rig import Player, Rig, scratch_store
from wordline.decks.question import Form
from wordline.engine import clock
from wordline.games.wars.state import Kind
from wordline.sim.tally import Tally

THINKING = 10
RIGHT = 0.7
TABLES = {
    "Axe-a-Word, alone": ("AXE SOLO", 1),
    "Axe-a-Word, 2 players": ("AXE", 2),
    "Wordie Wars, against bots": ("WARS BOT", 1),
    "Wordie Wars, 4 players": ("WARS", 4),
}
_NAMES = ("Ann", "Bob", "Cy", "Di")
_CHANNELS = ("text", "call")
_LONGEST_GAME = 3 * 60 * 60


class Game:
    """One table. Each player is a generator of the seconds until they next act."""

    def __init__(self, rig: Rig, seats: int, *, by_call: bool, dice: Random) -> None:
        self.rig, self.by_call, self.dice = rig, by_call, dice
        self.players = [rig.player(name) for name in _NAMES[:seats]]

    def play(self, game: str) -> list[Tally]:
        host, *guests = self.players
        self._open(host, f"NEW {game}")
        for guest in guests:
            self._open(guest, f"JOIN {host.view['code']} {guest.label}")
        if guests:
            if self.by_call:
                host.listen()  # To who has joined.
            self._send(host, "GO")
        started = self.rig.clock()
        live = self._caller if self.by_call else self._texter
        lives = {player: live(player) for player in self.players}
        wakes = dict.fromkeys(self.players, started)
        while host.table.phase != "over":
            player = min(wakes, key=wakes.__getitem__)
            self.rig.wait(wakes[player] - self.rig.clock())
            wakes[player] += next(lives[player])
            if self.rig.clock() - started > _LONGEST_GAME:
                raise click.ClickException("A game didn't end:\n" + "\n".join(self.rig.log[-40:]))
        for player in sorted(self.players, key=wakes.__getitem__):
            self.rig.wait(wakes[player] - self.rig.clock())
            if player.call:
                player.hang_up()
        self.rig.wait(60)  # For texts that the loop guard holds.
        return [player.phone.tally for player in self.players]

    def _texter(self, player: Player) -> Iterator[float]:
        while True:
            turn = self._turn(player)
            yield THINKING if turn else 2
            if turn and turn == self._turn(player):
                self._send(player, self._move(player, turn))

    def _caller(self, player: Player) -> Iterator[float]:
        call, asked, since = player.call, None, 0.0
        while True:
            yield call.prompt_seconds
            gather, turn, now = call.gather, self._turn(player), self.rig.clock()
            if turn != asked:
                asked, since = turn, now
            thought = max(since + THINKING - now, 0)
            if gather.speech and gather.num_digits == 1:  # A read-back.
                yield 1
                player.say("yes")
            elif turn and gather.speech and thought < gather.timeout:
                yield thought + 3  # Saying it, and the silence that ends it.
                if turn == self._turn(player):
                    self._send(player, self._move(player, turn))
                else:
                    player.listen()
            elif turn and not (gather.speech or thought):
                player.press("*#")  # To be heard.
            else:
                yield gather.timeout
                player.listen()

    def _turn(self, player: Player) -> str | None:
        """The word that the player can go out with, or else which move is asked of them."""
        table = player.table
        turn = clock.turn_of(table, table.find_line(player.number))
        open_hands = table.game.id == "wars" and not (table.state.over or table.state.scoop)
        if open_hands and (word := hand_word(player, self._name(player))):
            return f"OUT {word}"
        return turn and turn.id

    def _move(self, player: Player, turn: str) -> str:
        if turn.startswith("OUT "):
            return turn
        match player.table.ask.kind:
            case "word":
                word = axe_word(player)
                return f"PLAY {word}" if word else "PASS"
            case Kind.CHOOSE:
                return str(self.dice.randint(1, 4))
            case Kind.ANSWER | Kind.CONTEST if self.dice.random() < RIGHT:
                question = player.table.state.question
                spells = self.by_call and question.form is Form.LETTERS
                return f"PLAY {' '.join(question.answer) if spells else question.answer}"
            case Kind.SCOOP if word := hand_word(player, self._name(player)):
                return f"OUT {word}"
            case _:
                return "PASS"

    def _name(self, player: Player) -> str:
        return next(seat.name for seat in player.table.seats if seat.line == player.number)

    def _open(self, player: Player, command: str) -> None:
        if self.by_call:
            player.call = player.phone.call(sleep=lambda seconds: None)
            self.rig.wait(player.call.prompt_seconds)
        self._send(player, command)

    def _send(self, player: Player, command: str) -> None:
        if not self.by_call:
            player.text(command, after=0)
        else:
            if not player.call.gather.speech:
                player.press("*#")
            player.say(command.lower())


def row(label: str, games: list[list[Tally]]) -> str:
    def totals(field: str) -> list[float]:
        return [sum(getattr(tally, field) for tally in game) for game in games]

    counts = ("segments_in", "segments_out", "minutes", "speech_gathers", "characters")
    dollars = totals("dollars")
    cells = [f"{mean(totals(field)):,.0f}" for field in counts]
    least, usual, most = (f"${pick(dollars):.2f}" for pick in (min, mean, max))
    cells.append(usual if least == most else f"{usual} ({least} to {most})")
    return f"| {label} | {' | '.join(cells)} |"


@click.command(help=__doc__)
@click.option("--games", default=5, type=click.IntRange(1), help="How many games make a row.")
@click.option("--by", "channels", type=click.Choice(_CHANNELS), multiple=True, default=_CHANNELS)
@click.option("--only", default="", help="Only the rows whose game has this in its name.")
def main(games: int, channels: tuple[str, ...], only: str) -> None:
    click.echo("| Game | By | Segments in | Segments out | Minutes | Listens | Characters | Cost |")
    click.echo("|---|---|--:|--:|--:|--:|--:|---|")
    with scratch_store() as url:
        for by in channels:
            for label, (game, seats) in TABLES.items():
                if only not in label:
                    continue
                played = []
                for seed in range(games):
                    with Rig(url, seed=seed) as rig:
                        table = Game(rig, seats, by_call=by == "call", dice=Random(seed))
                        played.append(table.play(game))
                click.echo(row(f"{label} | {by}", played))


if __name__ == "__main__":
    main()
