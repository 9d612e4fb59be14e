import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from wordline.decks import PackLoader, read_pack
from wordline.decks.question import Category


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def shelf(tmp_path, clock):
    return PackLoader(tmp_path, clock)


def save(path, answer="cat"):
    path.write_text(f"Category,Question,Answer\nWord Nerd,Which pet?,{answer}\n")
    return path


def answer(pack):
    return pack[Category.NERD][0].answer


def test_the_example_needs_no_folder():
    shelf = PackLoader(None)
    assert list(shelf()) == ["space"]
    assert shelf.faults() == []


def test_a_folder_may_replace_the_example(shelf, tmp_path):
    save(tmp_path / "Space.CSV")
    assert answer(shelf()["space"]) == "cat"


def test_files_come_change_and_go_at_the_next_look(shelf, tmp_path, clock):
    example = shelf()["space"]
    path = save(tmp_path / "Ann\u2019s Pets.csv")
    assert list(shelf()) == ["space"]
    clock.now += 2
    assert answer(shelf()["ann's pets"]) == "cat"
    save(path, "horse")
    clock.now += 2
    assert answer(shelf()["ann's pets"]) == "horse"
    path.unlink()
    clock.now += 2
    assert list(shelf()) == ["space"]
    assert shelf()["space"] is example


def test_a_bad_pack_is_logged_once_and_left_out(shelf, tmp_path, clock, caplog):
    save(tmp_path / "good.csv")
    bad = save(tmp_path / "bad.csv", "")
    for _ in range(3):
        clock.now += 2
        assert list(shelf()) == ["good", "space"]
    assert shelf.faults() == [f"{bad}: row 2: Answer is empty"]
    assert caplog.messages == [f"Question pack left out: {bad}: row 2: Answer is empty"]
    save(bad)
    clock.now += 2
    assert shelf.faults() == []


def test_other_files_are_ignored(shelf, tmp_path):
    for name in (".hidden.csv", "~$pets.xlsx", ".~lock.pets.csv#", "README.md"):
        (tmp_path / name).write_text("junk")
    (tmp_path / "old.csv").mkdir()
    assert (list(shelf()), shelf.faults()) == (["space"], [])


def test_names_must_be_sendable_and_distinct(shelf, tmp_path):
    save(tmp_path / "!!!.csv")
    os.utime(save(tmp_path / "my-pets.csv", "dog"), (1, 1))
    save(tmp_path / "My Pets.tsv")
    assert list(shelf()) == ["my pets", "space"]
    unsendable, clash = shelf.faults()
    assert "needs a name that players can send" in unsendable
    assert "my-pets.csv: has the same name as My Pets.tsv" in clash


def test_a_missing_folder_is_a_fault(tmp_path):
    shelf = PackLoader(tmp_path / "nowhere")
    assert list(shelf()) == ["space"]
    (fault,) = shelf.faults()
    assert "nowhere: can't be read as a folder" in fault


def test_nobody_waits_for_a_reading_or_is_hurt_by_its_crash(shelf, tmp_path, clock, monkeypatch):
    reading, finish = threading.Event(), threading.Event()

    def stall_then_crash(path):
        reading.set()
        finish.wait(10)
        raise RuntimeError("surprise")

    shelf()
    monkeypatch.setattr("wordline.decks.pack_loader.read_pack", stall_then_crash)
    save(tmp_path / "slow.csv")
    clock.now += 2
    with ThreadPoolExecutor() as pool:
        reader = pool.submit(shelf)
        assert reading.wait(10)
        assert list(shelf()) == ["space"]
        assert not reader.done()
        finish.set()
        assert list(reader.result()) == ["space"]
    assert "surprise" in shelf.faults()[0]


def test_threads_that_arrive_together_all_get_the_packs(shelf, tmp_path):
    pack = read_pack(save(tmp_path / "pets.csv"))
    with ThreadPoolExecutor(8) as pool:
        seen = list(pool.map(lambda _: shelf()["pets"], range(8)))
    assert seen == [pack] * 8
