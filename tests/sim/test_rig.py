"""The rig drives the stand-in's agenda, and its transcript shows what comes unasked."""

from wordline.telephony.rest import client

TWIML = """<Response>
<Dial hangupOnStar="true" timeLimit="30"><Conference>den</Conference></Dial>
<Say voice="man">Back.</Say>
</Response>"""


def test_players_are_rung_and_talk_in_a_conference(rig):
    ann, bob = rig.player("Ann"), rig.player("Bob")
    for player in (ann, bob):
        client(rig.settings).calls.create(player.number, rig.stand_in.number, twiml=TWIML)
        rig.settle()
        player.answer()
    ann.say("Garden?")
    ann.press("*")
    rig.wait(30)
    assert (bob.overheard, bob.heard, bob.in_conference) == (["Garden?"], ["Back."], False)
    assert [line.strip() for line in rig.log[2:]] == [
        "Bob's phone rings.",
        "Bob answers.",
        "Ann says: Garden?",
        "Bob hears Ann: Garden?",
        "Ann presses *",
        "Ann hears: Back.",
        "(30 seconds pass)",
        "Bob hears: Back.",
    ]


def test_a_text_arrives_when_the_carrier_gets_to_it(rig):
    rig.stand_in.carrier.segments_per_second = 0.1
    ann = rig.player("Ann")
    for body in ("one", "two"):
        client(rig.settings).messages.create(ann.number, from_=rig.stand_in.number, body=body)
    rig.wait(9)
    assert ann.texts == ["one"]
    rig.wait(1)
    assert ann.texts == ["one", "two"]
