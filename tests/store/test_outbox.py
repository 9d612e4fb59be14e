import pytest
from msgspec.structs import replace

from wordline.dialog.sms.compose import Text
from wordline.store import outbox
from wordline.store.inspection import backlog
from wordline.store.mailbox import Mailbox

NUMBER = "+12025550142"


class Box:
    """One number's outbox and mailbox."""

    def __init__(self, rig):
        self.rig, self.store, self.keys = rig, rig.store, rig.store.keys

    def post(self, *news):
        now = self.rig.clock()
        texts = [(NUMBER, Text(now, each)) for each in news]
        self.store.run(lambda t: outbox.post(t, texts, now))

    def change(self, meanwhile=lambda: None, **changes):
        def work(transaction):
            box = outbox.Outbox(transaction, NUMBER)
            mailbox = replace(box.collect(), **changes)
            meanwhile()
            box.save(mailbox, self.rig.clock())
            return [text.news for text in mailbox.texts]

        return self.store.run(work)

    @property
    def due(self):
        return self.store.redis.zscore(self.keys.due, NUMBER)

    @property
    def unsent(self):
        return self.store.run(lambda t: outbox.has_unsent(t, NUMBER))


@pytest.fixture
def box(rig):
    return Box(rig)


def test_texts_are_collected_once_and_in_order(box):
    box.post("one", "two")
    assert box.change() == ["one", "two"]
    box.post("three")
    assert box.change() == ["one", "two", "three"]


def test_a_text_posted_during_collection_is_not_lost(box):
    late = ["late"]
    box.post("early")
    assert box.change(lambda: late and box.post(late.pop())) == ["early", "late"]


def test_a_new_text_does_not_cut_a_hold_short(rig, box):
    box.post("one")
    assert box.due == rig.clock()
    box.change(not_before=rig.clock() + 30)
    box.post("two")
    assert box.due == rig.clock() + 30


def test_the_backlog_shows_a_held_text_until_it_has_gone(rig, box):
    box.post("one")
    box.change(not_before=rig.clock() + 30)
    assert backlog(rig.store, rig.clock() + 12).oldest_unsent_text_seconds == 12
    box.change(texts=())
    assert backlog(rig.store, rig.clock() + 12).oldest_unsent_text_seconds == 0
    assert box.due is None


def test_a_text_is_unsent_unless_its_send_ends_within_moments(box, monkeypatch):
    assert not box.unsent
    box.post("one")
    assert box.unsent
    box.change()
    assert box.unsent
    box.change(lease="mine")
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    assert box.unsent
    monkeypatch.setattr("time.sleep", lambda seconds: box.change(lease="", texts=()))
    assert not box.unsent


def test_damage_blocks_no_later_text(rig, box):
    rig.store.redis.set(box.keys.record(Mailbox, NUMBER), b"\xff", ex=60)
    box.post("one")
    rig.store.redis.rpush(box.keys.outbox(NUMBER), b"{")
    box.post("two")
    assert box.change() == ["one", "two"]


def test_workers_are_woken_whenever_a_text_is_left_ready_to_go(rig, box):
    with rig.store.redis.pubsub() as channel:
        channel.subscribe(box.keys.wakeup)
        assert channel.get_message(timeout=5)["type"] == "subscribe"
        box.post("one")
        box.change(not_before=rig.clock() + 30)
        box.change(not_before=0)
        rig.store.redis.publish(box.keys.wakeup, "end")
        assert [channel.get_message(timeout=5)["data"] for _ in range(3)] == [b"", b"", b"end"]
