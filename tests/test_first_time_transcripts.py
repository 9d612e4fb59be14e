"""Conversations by a model that had seen neither the code nor the manual, kept as transcripts."""

from harness.transcripts import assert_transcript


def test_a_driver_takes_the_quiz(rig):
    ann = rig.player("Ann")
    ann.ring()
    for speech in (
        "I'll take the quiz",
        "just me",
        "I think it's phenomenon",
        "how about hill",
        "P I Q U E",
        "oil",
        "that'd be descend",
        "um, stressed",
        "it's missing a C",
        "fraction",
    ):
        ann.say(speech)
    assert_transcript(rig, "first-time-quiz")


def test_a_family_shares_a_speakerphone(rig):
    car = rig.player("Car")
    car.ring()
    for speech in (
        *("the word one!", "we're all on speaker, there's three of us", "Jen, Max and Lily"),
        *("I'll go with jump", "yes", "play dogs", "yeah", "can Lily have a hint"),
        *("play chart", "yep", "who's winning", "play blink", "yes", "play wave", "yes"),
        *("play foxy", "yes", "play quiz", "yes", "that was fun, again!"),
    ):
        car.say(speech)
    assert_transcript(rig, "first-time-family")


def test_three_cars_play_by_text(rig):
    priya, marcus, jo = map(rig.player, ("Priya", "Marcus", "Jo"))
    priya.text("hey can we play axe a word with our friends in the other cars")
    code = priya.view["code"]
    for player, body in (
        *((marcus, f"join {code}"), (jo, code), (priya, "Priya"), (marcus, "Marcus"), (jo, "Jo")),
        *((priya, "lets go"), (priya, "storm"), (marcus, "hmm how about quick?")),
        (jo, "blend"),
        *((priya, "gave"), (marcus, "whip"), (jo, "foxy"), (priya, "hint"), (priya, "pass")),
        *((marcus, "pass"), (jo, "pass"), (marcus, "rematch!")),
    ):
        player.text(body)
    assert_transcript(rig, "first-time-cars")
