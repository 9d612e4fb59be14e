"""Write the fixtures of a new stored format: `python -m tools.freeze`.

Each is the whole store, part way through a game. Those of a released version are left alone.
"""

import json
import re
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from harness import stored
from harness.positions import LONGEST, arrange
from harness.rig import Rig, scratch_store
from wordline.games.wars.state import Choosing
from wordline.sim import Fault

HANDS = ("plnae", "stream", "ab")


def lobby(rig: Any) -> None:
    ann, bob = rig.player("Ann"), rig.player("Bob")
    ann.text("NAME Ann")
    ann.text("NEW AXE OPTION F MIN 4")
    for code in range(9001, 9006):
        bob.text(f"JOIN {code}")


def axe_with_unsent_texts(rig: Any) -> None:
    ann, bob = rig.table_of("AXE", "Ann", "Bob")
    rig.stand_in.fault = lambda number: Fault.SERVER_ERROR
    ann.text("tinder")
    bob.phone.text("chump")


def axe_over(rig: Any) -> None:
    ann, bob = rig.table_of("AXE", "Ann", "Bob")
    for player, body in ((ann, "tinder"), (bob, "PASS"), (ann, "PASS")):
        player.text(body)


def axe_match(rig: Any) -> None:
    ann, bob = rig.table_of("AXE MATCH", "Ann", "Bob")
    for player, body in ((ann, "PASS"), (ann, "OOPS"), (ann, "PASS"), (bob, "PASS")):
        player.text(body)


def daily(rig: Any) -> None:
    ann = rig.player("Ann")
    for body in ("DAILY", "PASS", "yes", "DAILY"):
        ann.text(body)


def call_with_a_read_back(rig: Any) -> None:
    ann, bob = rig.player("Ann"), rig.player("Bob", "anonymous")
    ann.text("NEW AXE")
    bob.ring()
    bob.press(f"{ann.view['code']}#")
    ann.text("GO")
    ann.text("tinder")
    bob.listen()
    bob.say("play chump")


def ring_owed(rig: Any) -> None:
    ann, bob = rig.table_of("AXE", "Ann", "Bob")
    bob.text("RING ME")
    ann.text("tinder")  # At seven in the morning, which is a quiet hour.


def wars_choosing(rig: Any) -> None:
    ann, *_ = rig.table_of("WARS", "Ann", "Bob", "Cy")
    arrange(rig, ann)
    rig.put(replace(ann.table, state=replace(ann.table.state, stage=Choosing())))


def wars_suggestion(rig: Any) -> None:
    ann, bob, _ = rig.table_of("WARS", "Ann", "Bob", "Cy")
    arrange(rig, ann)
    bob.text("stingy", after=31)


def wars_sealed(rig: Any) -> None:
    ann, _, cy = rig.table_of("WARS", "Ann", "Bob", "Cy")
    arrange(rig, ann, LONGEST)
    cy.text("playground", after=31)


def wars_scoop(rig: Any) -> None:
    ann, *_ = rig.table_of("WARS", "Ann", "Bob", "Cy")
    arrange(rig, ann, hands=HANDS)
    ann.text("OUT plnae")


def wars_challenge(rig: Any) -> None:
    wars_scoop(rig)
    rig.players[2].text("CHALLENGE")


def wars_over(rig: Any) -> None:
    wars_scoop(rig)
    rig.players[1].text("OUT master")
    rig.players[2].text("PASS")


def quiz_sealed(rig: Any) -> None:
    ann, _ = rig.table_of("QUIZ 2 PACK space", "Ann", "Bob")
    ann.text(f"PLAY {ann.view['question']['answer']}", after=31)


def reported(rig: Any) -> None:
    ann, *_ = rig.table_of("WARS", "Ann", "Bob", "Cy")
    arrange(rig, ann)
    ann.text("REPORT two answers fit")


STATES = (
    lobby,
    axe_with_unsent_texts,
    axe_over,
    axe_match,
    daily,
    call_with_a_read_back,
    ring_owed,
    wars_choosing,
    wars_suggestion,
    wars_sealed,
    wars_scoop,
    wars_challenge,
    wars_over,
    quiz_sealed,
    reported,
)


def _write(path: Path, data: object) -> None:
    """With each list of plain values on one line."""
    text = json.dumps(data, indent=1)
    path.write_text(
        re.sub(r"\[\n[^\[\]{}]*\]", lambda flat: " ".join(flat[0].split()), text) + "\n"
    )


@click.command()
def main() -> None:
    """Freeze a store in each state, under tests/stored_states/."""
    folder = stored.FOLDER / f"v{stored.LATEST}"
    if stored.LATEST <= stored.RELEASED:
        raise click.ClickException(f"{folder} is released, so its fixtures never change.")
    frozen = {}
    with scratch_store() as url:
        for state in STATES:
            with Rig(url) as rig:
                state(rig)
                frozen[state.__name__] = stored.freeze(rig)
    folder.mkdir(exist_ok=True)
    for name, data in (frozen | {"shapes": stored.shapes()}).items():
        _write(folder / f"{name}.json", data)


if __name__ == "__main__":
    main()
