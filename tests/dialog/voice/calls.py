"""Callers in known positions."""

from msgspec.structs import replace

from harness.positions import STINGY
from wordline.games.wars.state import Answering

FAMILY = "new wars players Ann Bob Di"
_KEYS = str.maketrans("abcdefghijklmnopqrstuvwxyz ", "222333444555666777788899990")


def caller(rig, *said, name="Ann", number=None):
    player = rig.player(name, number)
    player.ring()
    for speech in said:
        player.say(speech)
    return player


def with_texter(rig, game):
    """Ann, who calls and goes first, and Bob, who texts."""
    ann, bob = caller(rig, "my name is Ann", f"new {game}"), rig.player("Bob")
    bob.text(f"JOIN {ann.view['code']} Bob", after=0)
    ann.say("go")
    return ann, bob


def put(player, stage, *, roller=0, partner=None, **changes):
    """Open a stage of Wordie Wars, and return the prompt that the caller hears."""
    table = player.table
    game = replace(
        table.state,
        stage=stage,
        roller=roller,
        partner=partner,
        asked=table.state.asked + 100,
        **changes,
    )
    player.rig.put(replace(table, state=game))
    return player.press("*#")


def asked(rig, question=STINGY, table="new wars bot relaxed", **changes):
    player = caller(rig, table)
    put(player, Answering(question), **changes)
    return player


def words(player, seat=0):
    return player.view["seats"][seat]["words"]


def cards(player, seat=0):
    return player.view["seats"][seat]["cards"]


def keyed(text):
    return f"{text.lower().translate(_KEYS)}#"


def silence(player, seconds):
    """Say nothing for that long, or until the call ends. Returns when each speech began."""
    clock, heard = player.rig.clock, []
    began = clock()
    while clock() - began < seconds and not player.call.ended:
        if speech := player.listen():
            heard.append((clock() - player.call.prompt_seconds - began, speech))
    return heard
