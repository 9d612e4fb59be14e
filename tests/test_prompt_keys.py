"""The rig says which prompts a player met, whatever their wording."""

from harness.prompt_keys import Message, watching_prompts
from wordline.dialog import prompts


def test_a_text_has_its_keys_in_order(pair):
    ann, bob = pair
    assert bob.text("cab").keys == ("refused.not_your_turn", "axe.their_turn")
    assert ann.text("cab").keys == ("axe.played", "axe.their_turn")
    assert bob.last.keys == ("axe.played", "axe.your_turn")


def test_speech_has_keys(rig):
    ann = rig.player("Ann")
    assert ann.ring().keys == ("call.welcome", "general.menu")
    ann.say("new axe solo")
    assert "axe.played" in ann.say("play cab").keys
    assert "axe.letters" in ann.press("*5#").keys
    assert ann.listen().keys == ("axe.reword",)


def test_no_reply_has_no_keys(pair):
    assert pair[0].text("STOP").keys == ()


def test_a_sentence_inside_a_longer_one_is_not_counted():
    rendered = [("long", "Ann wins. Your turn."), ("short", "Your turn."), ("word", "An")]
    assert Message("Ann wins. Your turn.", rendered).keys == ("long",)
    assert Message("Ann lost. Your turn.", rendered).keys == ("short",)


def test_a_sentence_that_two_prompts_share_belongs_to_the_latest_before_the_message():
    rendered = [("first", "Go."), ("second", "Go.")]
    message = Message("Go.", rendered)
    rendered.append(("third", "Go."))
    assert message.keys == ("second",)


def test_what_delivery_changes_does_not_hide_a_prompt():
    rendered = [("hello", "Hello,\n  Łukasz ... it\u2019s you.")]
    assert Message("Hello, Lukasz it's you.", rendered).keys == ("hello",)


def test_watching_changes_no_wording_and_ends_with_its_block():
    puzzled = prompts.say("general.puzzled")
    with watching_prompts() as rendered:
        watched = prompts.render(puzzled, "text")
    assert watched == prompts.render(puzzled, "text")
    assert [key for key, _ in rendered] == ["general.puzzled"]
