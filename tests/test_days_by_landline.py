"""Three days of somebody with only a landline, kept in tests/transcripts/."""

from harness.players import axe_word
from harness.rig import START
from harness.transcripts import assert_transcript

HOUR = 60 * 60


def wait_until(rig, day, hour):
    rig.log.append(f"(Day {day}, {int(hour):02}:{int(hour % 1 * 60):02})")
    rig.advance(START + (24 * (day - 1) + hour - 7) * HOUR - rig.clock())


def say(caller, words):
    """Press star first if the host isn't listening, and agree to any read-back."""
    if not caller.call.gather.speech:
        caller.press("*")
    heard = caller.say(words)
    return caller.say("Yes.") if "call.cue.offer" in heard.keys else heard


def play(player):
    word = axe_word(player)
    return say(player, f"Play {word}.") if player.call else player.text(f"play {word}")


def test_two_opponents_and_the_daily_over_three_days(rig):
    ann, bob, cy = rig.player("Ann", landline=True), rig.player("Bob"), rig.player("Cy")
    wait_until(rig, 1, 10)
    for friend in (bob, cy):
        friend.text(f"NAME {friend.label}")
        friend.text("NEW AXE")
    ann.ring()
    say(ann, "My name is Ann.")
    ann.press(f"{bob.view['code']}#")
    assert "ring.offer" in bob.text("GO").keys + ann.listen().keys + ann.listen().keys
    say(ann, "Ring me.")
    say(ann, f"Join {cy.view['code']}.")
    say(ann, "Daily.")
    play(ann)
    say(ann, "Goodbye.")
    cy.text("GO")

    wait_until(rig, 1, 15)
    play(bob)
    ann.answer()
    ann.press("1")
    play(ann)
    ann.hang_up()

    wait_until(rig, 1, 22.5)
    play(cy)
    cy.text("NUDGE")
    rig.restart()
    wait_until(rig, 2, 8.99)
    assert len(ann.phone.rings) == 1
    wait_until(rig, 2, 9)
    ann.answer()
    ann.say("Play.")
    play(ann)
    say(ann, "My games.")
    say(ann, "Switch to the daily.")
    play(ann)
    ann.hang_up()

    wait_until(rig, 2, 17)
    play(bob)
    assert ann.ringing
    wait_until(rig, 3, 11)
    play(cy)
    ann.answer()
    ann.press("1")
    play(ann)
    say(ann, "Switch to Bob.")
    play(ann)
    say(ann, "Goodbye.")

    for friend in (bob, cy):
        assert [len(seat["words"]) for seat in friend.view["seats"]] == [2, 2]
    statuses = [ring.leg.status for ring in ann.phone.rings]
    assert statuses == ["completed", "completed", "no-answer", "completed"]
    assert not ann.texts
    assert_transcript(rig, "landline-over-three-days")
