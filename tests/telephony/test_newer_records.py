"""During an upgrade or after a rollback, a worker meets records that a later version wrote."""

import json

import pytest

from wordline.engine.phone import Phone
from wordline.store.inspection import all_sent
from wordline.store.mailbox import Mailbox
from wordline.store.outbox import RETRY_NEWER_SECONDS


def envelope(version, **data):
    return json.dumps({"version": version, "data": data}).encode()


def test_a_newer_text_is_left_queued_and_blocks_no_other(rig):
    ann, redis = rig.player("Ann"), rig.store.redis
    key, newer = rig.store.keys.outbox(ann.number), envelope(99, words="Hello")
    redis.rpush(key, newer, b"{")
    ann.text("MENU")
    rig.wait(60)
    assert len(ann.texts) == 1
    assert redis.lrange(key, 0, -1) == [newer]
    assert not all_sent(rig.store)

    redis.lset(key, 0, envelope(1, at=rig.clock(), news="Hello"))  # As a newer worker sees it.
    rig.wait(RETRY_NEWER_SECONDS)
    assert ann.texts[1:] == ["Hello"]
    assert all_sent(rig.store)


def test_a_newer_mailbox_is_left_alone_with_the_texts_behind_it(rig):
    ann, redis = rig.player("Ann"), rig.store.redis
    key, newer = rig.store.keys.record(Mailbox, ann.number), envelope(99, queue=["Hello"])
    redis.set(key, newer, ex=60)
    ann.phone.text("MENU")
    rig.wait(10)
    assert (ann.texts, redis.get(key)) == ([], newer)

    redis.delete(key)
    rig.wait(RETRY_NEWER_SECONDS)
    assert len(ann.texts) == 1


@pytest.mark.parametrize("version", [1, 2, 99])
@pytest.mark.parametrize(
    ("fields", "sent"), [({"opted_out": True}, 0), ({"landline": True}, 0), ({}, 1)]
)
def test_an_opt_out_is_obeyed_in_any_version(rig, version, fields, sent):
    ann = rig.player("Ann")
    ann.phone.text("MENU")
    stored = envelope(version, id=ann.number, record="of another shape", **fields)
    rig.store.redis.set(rig.store.keys.record(Phone, ann.number), stored, ex=60)
    rig.settle()
    assert len(ann.texts) == sent


def test_the_current_phone_keeps_the_fields_that_older_workers_read():
    assert {"opted_out", "landline"} <= set(Phone.__struct_encode_fields__)


def test_texts_wait_if_a_newer_phone_does_not_say_whether_it_opted_out(rig):
    ann = rig.player("Ann")
    ann.phone.text("MENU")
    key = rig.store.keys.record(Phone, ann.number)
    rig.store.redis.set(key, envelope(99, opted_out="until Tuesday"), ex=60)
    rig.settle()
    assert ann.texts == []
    assert not all_sent(rig.store)
