"""A new player, brought to each situation by the channel that is being measured."""

from msgspec.structs import replace

from harness.positions import arrange

CHANNELS = ("text", "call")
CONFIDENCE = 0.85


class Visitor:
    """A phone that keeps to one channel, and a friend who texts."""

    def __init__(self, channel, player, friend):
        self.channel, self.player, self.friend = channel, player, friend
        if channel == "call":
            player.ring()

    def send(self, words):
        if self.channel == "text":
            return self.player.text(words)
        if not self.player.call.gather.speech:
            self.player.press("*")
        return self.player.say(words, CONFIDENCE)

    def catch_up(self):
        """A caller hears what has happened only once the Gather ends."""
        if self.channel == "call":
            self.player.listen()

    def host(self, game):
        self.send(f"new {game}")
        self.friend.text(f"JOIN {self.player.view['code']} Bob", after=0)
        self.catch_up()

    def deal(self, **position):
        arrange(self.player.rig, self.player, **position)
        self.catch_up()


def greeting(visitor):
    """Nothing has been said yet."""


def who(visitor):
    assert "table.who" in visitor.send("1").keys


def lobby(visitor):
    visitor.host("axe")


def turn(visitor):
    visitor.send("name Ann")
    visitor.send("new axe bot easy")


def family(visitor):
    visitor.send("new axe players Ann Bob Di")


def played(visitor):
    turn(visitor)
    visitor.send("play cat")
    assert visitor.player.view["seats"][0]["words"] == ["cat"]


def confirming(visitor):
    turn(visitor)
    assert "confirm.wanted" in visitor.send("I would like to leave this game now").keys


def question(visitor, hand="bo"):
    visitor.send("name Ann")
    visitor.send("new wars bot")
    visitor.deal(partner=None, hands=(hand, *visitor.player.table.state.hands[1:]))


def holding(visitor):
    question(visitor, "aelnpt")


def partnered(visitor):
    visitor.send("name Ann")
    visitor.host("wars relaxed")
    visitor.send("go")
    visitor.deal(partner=1)


def suggested(visitor):
    partnered(visitor)
    visitor.friend.text("PLAY stingy", after=0)
    visitor.catch_up()


def over(visitor):
    """The bot has won, on a board cut down to its first few consonants."""
    turn(visitor)
    player = visitor.player
    table = player.table
    position = replace(table.state.position, lists=(table.state.left & 0b1111,))
    player.rig.put(replace(table, state=replace(table.state, position=position)))
    for _ in range(5):
        visitor.send("pass")
        if player.table.phase == "over":
            return
    raise AssertionError("passing didn't end the game")


SITUATIONS = {
    each.__name__: each
    for each in (
        greeting, who, lobby, turn, family, played, confirming, question, holding, partnered,
        suggested, over,
    )
}  # fmt: skip
