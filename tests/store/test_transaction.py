import secrets
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, repeat

import hiredis
import pytest
import redis
from redis.connection import AbstractConnection

from wordline.games import GAMES
from wordline.service import Service
from wordline.settings import Settings
from wordline.store.kinds import kinds_for
from wordline.store.transaction import SHARED_CONNECTIONS, Store, StoreDownError, Transaction


def open_at(url, revive=None):
    settings = Settings(_env_file=None, wordline_key_prefix=f"test-{secrets.token_hex(4)}:")
    return Store(url, settings, kinds_for(GAMES), revive)


@pytest.fixture
def store(redis_url):
    store = open_at(redis_url)
    with store.redis:
        yield store


@pytest.fixture
def key(store):
    key = f"{store.keys.prefix}count"
    yield key
    store.redis.delete(key)


class Ticking:
    """Stands for the time module. Each look at it takes a step."""

    def __init__(self, step):
        self.now, self._step = 0, step

    def monotonic(self):
        self.now += self._step
        return self.now

    def sleep(self, seconds):
        self.now += seconds


def add_one(key, meanwhile=lambda: None):
    def work(transaction):
        count = int(transaction.get(key) or 0) + 1
        meanwhile()
        transaction.writes.append(("SET", key, count, "EX", 60))
        return count

    return work


def test_work_is_done_again_when_what_it_read_has_changed(store, key):
    rivals = [10]
    work = add_one(key, lambda: rivals and store.redis.set(key, rivals.pop(), ex=60))
    assert store.run(work) == 11
    assert store.redis.get(key) == b"11"


def test_no_write_is_lost_among_many_writers(store, key):
    with ThreadPoolExecutor(4) as pool:
        counts = pool.map(store.run, [add_one(key)] * 60)
    assert sorted(counts) == list(range(1, 61))


def test_endless_clashes_are_given_up_on(store, key, monkeypatch):
    monkeypatch.setattr("wordline.store.transaction._BUSY_SECONDS", 0)
    with pytest.raises(StoreDownError, match="too many writers"):
        store.run(add_one(key, lambda: store.redis.set(key, 7, ex=60)))
    assert store.redis.get(key) == b"7"


@pytest.mark.parametrize("fails", [True, False])
def test_work_that_commits_nothing_leaves_no_watch_behind(store, key, fails):
    def look(transaction):
        transaction.get(key)
        if fails:
            transaction.writes.append(("SET", key, 99, "EX", 60))
            raise KeyError

    if fails:
        with pytest.raises(KeyError):
            store.run(look)
    else:
        store.run(look)
    assert store.redis.incr(key) == 1
    attempts = []
    store.run(add_one(key, lambda: attempts.append(1)))
    assert attempts == [1]


def test_a_write_that_the_store_refuses_is_not_taken_for_done(store, key):
    store.redis.set(key, "words", ex=60)
    with pytest.raises(StoreDownError, match="not an integer"):
        store.run(lambda transaction: transaction.writes.append(("INCR", key)))
    assert store.ask(("GET", key)) == [b"words"]


def test_a_dropped_connection_is_made_again(store, key):
    def cut(transaction):
        if not attempts:
            transaction.get(key)
            transaction._pipeline.connection._sock.shutdown(socket.SHUT_RDWR)
        attempts.append(1)
        return add_one(key)(transaction)

    attempts = []
    assert store.run(cut) == 1
    assert len(attempts) == 2


def client_ids(store, threads):
    """Which connections serve that many threads, once as many as may are in use at once."""
    together = threading.Event()
    ids = set()

    def work(transaction):
        transaction.get(store.keys.prefix)  # A watch keeps the connection.
        ids.update(transaction.ask(("CLIENT", "ID")))
        if len(ids) >= min(threads, SHARED_CONNECTIONS):
            together.set()
        assert together.wait(10)

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(store.run, [work] * threads))
    return ids


def test_many_threads_share_a_few_connections(store):
    assert len(client_ids(store, 24)) == SHARED_CONNECTIONS


def test_a_busy_pool_is_no_outage(redis_url, key, monkeypatch):
    monkeypatch.setattr("wordline.store.transaction._POOL_SECONDS", 0.001)
    monkeypatch.setattr("wordline.store.transaction._OUTAGE_SECONDS", 0)
    store = open_at(redis_url)
    with store.redis, ThreadPoolExecutor(30) as pool:
        slow = ("BLPOP", key, 0.02)
        assert list(pool.map(store.ask, [slow] * 30)) == [[None]] * 30


def test_a_thread_stops_waiting_its_turn_once_the_store_has_timed_out(store, monkeypatch):
    monkeypatch.setattr("wordline.store.transaction._OUTAGE_SECONDS", 0.2)
    monkeypatch.setattr("wordline.store.transaction._BUSY_SECONDS", 3)
    monkeypatch.setattr("wordline.store.transaction.time", clock := Ticking(0.05))
    errors = chain([redis.TimeoutError], repeat(redis.WatchError))

    def work(transaction):
        raise next(errors)

    with pytest.raises(StoreDownError):
        store.run(work)
    assert clock.now < 1


def test_work_goes_through_though_every_idle_connection_was_closed(store, key):
    for client in client_ids(store, SHARED_CONNECTIONS):
        store.redis.client_kill_filter(_id=client)
    assert store.run(add_one(key)) == 1


def test_an_exception_in_the_work_closes_no_connection(store, key):
    before = client_ids(store, SHARED_CONNECTIONS)
    with pytest.raises(ZeroDivisionError):
        store.run(add_one(key, lambda: 1 / 0))
    assert client_ids(store, SHARED_CONNECTIONS) == before


def test_connections_lost_during_a_watch_are_an_outage_and_not_a_clash(store, key):
    def cut(transaction):
        attempts.append(add_one(key)(transaction))
        transaction._pipeline.connection._sock.shutdown(socket.SHUT_RDWR)

    attempts = []
    with pytest.raises(StoreDownError) as raised:
        store.run(cut)
    assert isinstance(raised.value.__cause__, redis.ConnectionError)
    assert len(attempts) <= 4
    assert len(client_ids(store, SHARED_CONNECTIONS)) == SHARED_CONNECTIONS


def test_during_an_outage_one_thread_waits_and_the_rest_are_refused(tmp_path):
    waiting, release = threading.Event(), threading.Event()

    def revive():
        if hung:
            waiting.set()
            release.wait(10)

    hung = False
    store = open_at(f"unix://{tmp_path}/none", revive)
    with pytest.raises(StoreDownError, match="connecting"):
        store.ask(("PING",))
    hung = True
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(store.ask, ("PING",))
        assert waiting.wait(10)
        with pytest.raises(StoreDownError):
            store.ask(("PING",))
        assert not first.done()
        release.set()
        assert isinstance(first.exception(), StoreDownError)


@pytest.fixture
def lose_replies(monkeypatch):
    """From now on, lose the reply to every other EXEC that goes through."""
    commit, commits = Transaction.commit, []

    def unlucky(transaction):
        commit(transaction)
        if transaction.writes:
            commits.append(transaction)
            if len(commits) % 2:
                raise redis.ConnectionError("Connection closed by server.")

    return lambda: monkeypatch.setattr(Transaction, "commit", unlucky) or commits


def test_a_lost_reply_to_exec_applies_a_move_once(rig, lose_replies):
    ann, bob, _ = rig.table_of("axe", "Ann", "Bob", "Cy")
    told = len(ann.texts), len(bob.texts)
    commits = lose_replies()
    reply = ann.text("PASS")
    assert commits
    assert "You pass" in reply
    assert len(ann.table.state.moves) == 1
    assert (len(ann.texts), len(bob.texts)) == (told[0] + 1, told[1] + 1)


def test_a_lost_reply_to_exec_counts_a_texts_segments_once(rig, lose_replies):
    ann = rig.player("Ann")
    commits = lose_replies()
    ann.text("MENU")
    spent = rig.store.redis.hget(rig.store.keys.spend("2026-12-25"), "segments")
    assert len(commits) > 2
    assert int(spent) == ann.phone.tally.segments_out > 0


@pytest.fixture
def record_trips(monkeypatch):
    """From now on, list what is sent to the store: the commands of each round trip."""
    send, trips = AbstractConnection.send_packed_command, []

    def spy(connection, packed, *args, **options):
        reader = hiredis.Reader(encoding="utf-8")
        reader.feed(b"".join(packed))
        trips.append(list(iter(reader.gets, False)))
        send(connection, packed, *args, **options)

    return lambda: monkeypatch.setattr(AbstractConnection, "send_packed_command", spy) or trips


def test_a_move_takes_two_round_trips_and_three_in_a_process_new_to_the_table(rig, record_trips):
    ann, bob = rig.table_of("axe", "Ann", "Bob")
    trips = record_trips()
    stranger = Service(rig.store, rig.service.env, rig.clock)
    stranger.text("SM1", ann.number, "tinder")
    stranger.text("SM2", bob.number, "chump")
    read = ["WATCH"]
    assert [trip[0][0] for trip in trips] == [*read, *read, "MULTI", *read, "MULTI"]


def test_a_move_finds_its_table_though_another_process_changed_it(rig):
    ann, _ = rig.table_of("axe", "Ann", "Bob")
    other = Service(rig.store, rig.service.env, rig.clock)
    other.text("SM1", ann.number, "LEAVE")
    other.text("SM2", ann.number, "NEW AXE SOLO")
    ann.text("tinder")
    assert [seat["words"] for seat in ann.view["seats"]] == [["tinder"]]


def test_games_touch_only_keys_with_the_prefix_and_all_of_them_expire(rig, record_trips):
    rig.settle()  # Connects.
    trips = record_trips()
    ann, *_ = rig.table_of("wars", "Ann", "Bob", "Cy")
    ann.ring()
    rig.wait(200)
    ann.phone.text("SCORE")
    sent = [command for trip in trips for command in trip if command[0] != "CLIENT"]
    several = {"WATCH", "MGET"}
    touched = {key for name, *rest in sent for key in (rest if name in several else rest[:1])}
    assert all(key.startswith(rig.store.keys.prefix) for key in touched)
    kept = rig.stored_keys()
    assert {rig.store.keys.timers, rig.store.keys.due} <= set(kept) <= touched
    assert [key for key in kept if rig.store.redis.ttl(key) == -1] == []


def test_a_move_takes_two_round_trips_with_five_games_too(rig, record_trips):
    ann, *hosts = map(rig.player, ("Ann", "Bob", "Cy", "Di", "Ed", "Flo"))
    for host in hosts:
        host.text("NEW AXE")
        ann.text(f"JOIN {host.view['code']}")
        host.text("GO")
    trips = record_trips()
    for number, host in enumerate(hosts):
        rig.service.text(f"SMa{number}", host.number, "tinder")
        rig.service.text(f"SMb{number}", ann.number, "chump")
    assert [trip[0][0] for trip in trips] == ["WATCH", "MULTI"] * 10
    assert all(host.table.state.played == ["tinder", "chump"] for host in hosts)
