import threading
import time

import pytest

from harness.processes import until
from wordline.engine import clock
from wordline.engine.table import Table
from wordline.sim import Fault
from wordline.store import schedule
from wordline.store.inspection import backlog
from wordline.store.transaction import LocalWorker, Store, StoreDownError
from wordline.telephony.sender import Sender
from wordline.worker import Worker


@pytest.fixture(autouse=True)
def _short_sleeps(monkeypatch):
    monkeypatch.setattr("wordline.store.schedule.LONGEST_SLEEP", 0.02)


def test_a_deadline_fires_when_due_and_once_among_several_workers(rig):
    ann, *_ = rig.table_of("wars", "Ann", "Bob", "Cy")
    revision = ann.table.revision
    rig.wait(clock.wake_at(ann.table) - rig.clock() - 0.01)
    assert ann.table.revision == revision
    with Worker(rig.service).running(), Worker(rig.service).running():
        rig.clock.advance(0.02)
        until(lambda: ann.table.revision > revision, "the deadline")
    rig.settle()
    assert ann.table.revision == revision + 1
    assert sum("Time's up" in text for text in ann.texts) == 1


@pytest.mark.faulty
@pytest.mark.parametrize("stored", [b"\xff{", b'{"version": 99, "data": {}}'])
def test_an_unreadable_table_holds_up_no_other_and_is_kept(rig, caplog, stored):
    ann, *_ = rig.table_of("wars", "Ann", "Bob", "Cy")
    di, *_ = rig.table_of("wars", "Di", "Ed", "Flo")
    key, revision = rig.store.keys.record(Table, ann.table.id), di.table.revision
    rig.store.redis.set(key, stored, ex=60)
    rig.wait(200)
    assert di.table.revision > revision
    assert caplog.messages.count("table_failed") == 1
    assert backlog(rig.store, rig.clock()).oldest_overdue_timer_seconds == 0
    assert "can't be opened" in ann.text("SCORE")
    assert rig.store.redis.get(key) == stored


def test_a_number_whose_sends_hang_holds_up_no_other(rig):
    ann, bob = rig.player("Ann"), rig.player("Bob")
    hanging, release = threading.Event(), threading.Event()

    def hang_for_ann(number):
        if number != ann.number:
            return None
        hanging.set()
        release.wait(30)
        return Fault.DROP_BEFORE

    rig.stand_in.fault = hang_for_ann
    with rig.worker.running():
        ann.phone.text("MENU")
        assert hanging.wait(10)
        bob.phone.text("MENU")
        until(lambda: bob.phone.inbox, "Bob's text", 5)
        release.set()
    assert not ann.phone.inbox


@pytest.mark.faulty
def test_a_mailbox_that_raises_holds_up_no_other_and_is_tried_again(rig, caplog, monkeypatch):
    ann, bob, attend = rig.player("Ann"), rig.player("Bob"), Sender.attend
    ann.phone.text("MENU")
    with monkeypatch.context() as patch:
        patch.setattr(Sender, "attend", lambda s, to: 1 / 0 if to == ann.number else attend(s, to))
        assert bob.text("MENU")
    assert caplog.messages.count("mailbox_failed") == 1
    rig.wait(60)
    assert ann.texts


@pytest.mark.faulty
def test_an_outage_is_logged_once_a_loop_and_outlasted(rig, caplog, monkeypatch):
    ann, refusals = rig.player("Ann"), []
    ann.phone.text("MENU")

    def refuse(*_, **__):
        refusals.append(1)
        raise StoreDownError("gone")

    with monkeypatch.context() as patch:
        patch.setattr(Store, "run", refuse)
        rig.enter_context(rig.worker.running())
        until(lambda: len(refusals) >= 4, "both loops to try twice")
    until(lambda: ann.phone.inbox, "the text")
    assert caplog.messages.count("store_down") == 2


def test_stopping_sends_the_last_replies_even_behind_a_send_under_way(rig):
    ann, sending = rig.player("Ann"), threading.Event()

    def hold_until_stopping(_):
        sending.set()
        rig.worker._stopping.wait(30)

    rig.stand_in.fault = hold_until_stopping
    with rig.worker.running():
        ann.phone.text("MENU")
        assert sending.wait(10)
        ann.phone.text("NAME Ann")
    assert len(ann.phone.inbox) == 2


def test_an_idle_worker_leaves_the_store_alone_until_a_commit_wakes_it(make_rig, monkeypatch):
    monkeypatch.setattr(schedule, "LONGEST_SLEEP", 600)
    rig, looks, due = make_rig(wordline_timer_seconds=0.05), [], schedule.due
    rig.service.clock = time.time
    monkeypatch.setattr(schedule, "due", lambda *args: looks.append(1) or due(*args))
    ann = rig.player("Ann")
    with rig.worker.running():
        until(lambda: len(looks) == 6, "a look at each index, before and after subscribing")
        time.sleep(0.6)
        assert len(looks) == 6
        ann.phone.text("NEW WARS BOT")
        until(lambda: ann.table.revision > 1, "a deadline")


def test_a_text_goes_from_the_process_that_took_the_move_with_no_look_for_it(rig, monkeypatch):
    monkeypatch.setattr(schedule, "due", lambda *args: ([], None))
    ann = rig.player("Ann")
    with rig.worker.running():
        ann.phone.text("MENU")
        until(lambda: ann.phone.inbox, "the text")


def test_another_worker_sends_what_a_dead_process_had_reserved(rig, monkeypatch):
    monkeypatch.setattr(schedule, "LONGEST_SLEEP", 600)
    monkeypatch.setattr(schedule, "RESERVED_SECONDS", 0.1)
    rig.service.clock, looks, due = time.time, [], schedule.due
    monkeypatch.setattr(schedule, "due", lambda *args: looks.append(1) or due(*args))
    ann, lost = rig.player("Ann"), []
    with rig.worker.running():
        until(lambda: len(looks) == 6, "the worker to fall asleep")
        rig.store.local_worker = LocalWorker(lost.extend)
        ann.phone.text("MENU")
        until(lambda: ann.phone.inbox, "the text")
    assert lost == [ann.number]
