import multiprocessing
import os
import sys
import threading

import pytest

from wordline.decks import PackLoader
from wordline.decks.question import Category


@pytest.fixture
def loader(tmp_path):
    return PackLoader(tmp_path)


class Pause:
    """Holds the watching thread between scans."""

    def __init__(self):
        self.resting, self.go = threading.Semaphore(0), threading.Semaphore(0)

    def __call__(self, seconds):
        self.resting.release()
        self.go.acquire()

    def allow_one_scan(self):
        assert self.resting.acquire(timeout=10)
        self.go.release()
        assert self.resting.acquire(timeout=10)


def save(path, answer="cat"):
    path.write_text(f"Category,Question,Answer\nWord Nerd,Which pet?,{answer}\n")
    return path


def answer(pack):
    return pack[Category.NERD][0].answer


def test_the_example_needs_no_folder():
    loader = PackLoader(None)
    assert list(loader()) == ["space"]
    assert loader.faults() == []


def test_a_folder_may_replace_the_example(loader, tmp_path):
    save(tmp_path / "Space.CSV")
    loader.scan()
    assert answer(loader()["space"]) == "cat"


def test_files_come_change_and_go_at_the_next_look(loader, tmp_path):
    example = loader()["space"]
    path = save(tmp_path / "Ann\u2019s Pets.csv")
    assert list(loader()) == ["space"]
    loader.scan()
    assert answer(loader()["ann's pets"]) == "cat"
    save(path, "horse")
    loader.scan()
    assert answer(loader()["ann's pets"]) == "horse"
    path.unlink()
    loader.scan()
    assert list(loader()) == ["space"]
    assert loader()["space"] is example


def test_a_bad_pack_is_logged_once_and_left_out(loader, tmp_path, caplog):
    save(tmp_path / "good.csv")
    bad = save(tmp_path / "bad.csv", "")
    for _ in range(3):
        loader.scan()
        assert list(loader()) == ["good", "space"]
    assert loader.faults() == [f"{bad}: row 2: Answer is empty"]
    assert caplog.messages == [f"Left out of the question packs: {bad}: row 2: Answer is empty"]
    save(bad)
    loader.scan()
    assert loader.faults() == []


def test_a_pack_with_a_faulty_row_is_played_without_it(tmp_path):
    save(tmp_path / "pets.csv", "cat\nWord Nerd,Which other?,")
    loader = PackLoader(tmp_path)
    assert answer(loader()["pets"]) == "cat"
    assert loader.faults() == [f"{tmp_path / 'pets.csv'}: row 3: Answer is empty"]


def test_other_files_are_named_unless_hidden(tmp_path):
    for name in (".hidden.csv", "~$pets.xlsx", ".~lock.pets.csv#", "pets.numbers"):
        (tmp_path / name).write_text("junk")
    (tmp_path / "old.csv").mkdir()
    loader = PackLoader(tmp_path)
    assert (list(loader()), loader.faults()) == (["space"], [])
    assert [path.name for path in loader.unread()] == ["old.csv", "pets.numbers"]


def test_names_must_be_sendable_and_distinct(loader, tmp_path):
    save(tmp_path / "!!!.csv")
    os.utime(save(tmp_path / "my-pets.csv", "dog"), (1, 1))
    save(tmp_path / "My Pets.tsv")
    loader.scan()
    assert list(loader()) == ["my pets", "space"]
    unsendable, clash = loader.faults()
    assert "needs a name that players can send" in unsendable
    assert "my-pets.csv: has the same name as My Pets.tsv" in clash


def test_a_missing_folder_is_a_fault(tmp_path):
    loader = PackLoader(tmp_path / "nowhere")
    assert list(loader()) == ["space"]
    (fault,) = loader.faults()
    assert "nowhere: can't be read as a folder" in fault


def test_a_crash_in_one_file_spares_the_others(loader, tmp_path, monkeypatch):
    monkeypatch.setattr("wordline.decks.pack_loader.read_rows", lambda path: 1 / 0)
    save(tmp_path / "odd.csv")
    loader.scan()
    assert list(loader()) == ["space"]
    assert "ZeroDivisionError" in loader.faults()[0]


def test_the_watch_reads_a_new_pack_and_a_call_never_does(loader, tmp_path):
    loader.watch(pause := Pause())
    save(tmp_path / "pets.csv")
    assert list(loader()) == ["space"]
    pause.allow_one_scan()
    assert list(loader()) == ["pets", "space"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_the_watch_goes_on_in_a_forked_process(loader, tmp_path):
    parent, scanned = os.getpid(), threading.Event()
    turns = iter([lambda: save(tmp_path / "pets.csv"), scanned.set])

    def pause(seconds):
        next(turns if os.getpid() != parent else iter(()), threading.Event().wait)()

    def child():
        sys.exit(0 if scanned.wait(10) and "pets" in loader() else 1)

    loader.watch(pause)
    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    assert process.exitcode == 0
    assert list(loader()) == ["space"]
