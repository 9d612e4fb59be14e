"""A lone driver's whole games, in sentences and with no command learned, kept as transcripts."""

from itertools import cycle

from harness.players import axe_word, hand_word
from harness.transcripts import assert_transcript
from wordline.decks.question import Form

MOST_TURNS = 40


def tell(driver, sentence):
    driver.say(sentence)
    if driver.call.gather.num_digits:
        driver.say("Yes, that's right.")


def drive(rig, asks_for, sentences):
    ann = rig.player("Ann")
    ann.ring()
    tell(ann, asks_for)
    tell(ann, "It's just me, I'm driving.")
    turns = sentences(ann)
    for _ in range(MOST_TURNS):
        if ann.view["phase"] != "playing":
            break
        tell(ann, next(turns))
    assert ann.view["phase"] == "over"
    ann.say("That was fun, goodbye.")
    if not ann.call.ended:
        ann.say("Yes.")
    assert ann.call.ended


def axe_sentences(ann):
    asides = ["Is the R still there?", "Hang on, I'm merging.", "Who's winning?"]
    for way in cycle(["Let's try {}.", "How about {}?", "I'll go with {}."]):
        word = axe_word(ann)
        yield way.format(word) if word else "I can't think of anything, I'll pass."
        if asides:
            yield asides.pop(0)


def wars_sentences(ann):
    ways = cycle(["I think it's {}.", "Is it {}?", "I'm stuck, I'll pass.", "It's got to be {}."])
    asides = ["Sorry, can you say that again?", "What letters have I got?"]
    while True:
        game = ann.table.state
        word = hand_word(ann, ann.view["seats"][0]["name"])
        if game.scoop:
            yield "I can't beat that, I'll pass."
        elif word:
            yield f"I can make {word}."
        elif game.question is None:
            yield "Word Nerd, please."
        elif game.bot_is_holding_back and game.roller == 0 and game.cards_read % 2:
            yield "What do you think?"
            yield "Let's go with that." if ann.table.state.stage.suggestions else "I'll pass."
        elif game.question.form is Form.LETTERS:
            yield ", ".join(game.question.answer.upper())
        elif game.question.form in (Form.LIST, Form.PHRASE):
            yield f"Play {game.question.answer}."  # As the cue asks.
        else:
            yield next(ways).format(game.question.answer)
            if asides:
                yield asides.pop(0)


def test_axe(rig):
    drive(rig, "Hi, can I play the word game?", axe_sentences)
    assert_transcript(rig, "drive-axe")


def test_wars(rig):
    drive(rig, "Can we play Wordie Wars?", wars_sentences)
    assert_transcript(rig, "drive-wars")
