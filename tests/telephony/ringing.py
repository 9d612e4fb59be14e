"""Ann plays by call against Bob, who texts."""

from harness.rig import START

HOUR = 60 * 60
NOON = START + 5 * HOUR


def speak(caller, words):
    if not caller.call.gather.speech:
        caller.press("*")
    return caller.say(words)


def play(caller, word):
    heard = caller.say(f"play {word}")
    return caller.press("1") if "call.cue.offer" in heard.keys else heard


def sit_down(rig, ann, name="Bob"):
    """Ann, on a call, opens a table and plays. Returns her opponent and what she then hears."""
    other = rig.player(name)
    speak(ann, "new axe")
    other.text(f"JOIN {ann.view['code']} {name}")
    ann.listen()
    ann.press("1")
    return other, play(ann, "cab")


def waiting(rig, asking="ring me", **kind):
    """Ann has asked to be rung and has hung up. It is Bob's turn."""
    rig.clock.now = NOON
    ann = rig.player("Ann", **kind)
    ann.ring()
    ann.say("my name is Ann")
    bob, _ = sit_down(rig, ann)
    if asking:
        speak(ann, asking)
    ann.hang_up()
    return ann, bob
