import gc
import logging
import os
import shutil
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from harness.rig import Rig
from wordline.settings import Settings
from wordline.store.embedded import EmbeddedServer

# Nearly all that a test process holds is modules and indexes, which the collector need not revisit.
gc.set_threshold(100_000)

pytest.register_assert_rewrite("tests.invariants")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# The store's tests run on any server. No other setting may leak in from the environment.
_REDIS_URL = os.environ.get("REDIS_URL")
for _name in Settings.model_fields:
    os.environ.pop(_name.upper(), None)


def pytest_itemcollected(item):
    """`-k transcript` finds every test that may keep one, whatever it is called."""
    if hasattr(item.module, "assert_transcript"):
        item.extra_keyword_matches.add("transcript")


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    if _REDIS_URL:
        yield _REDIS_URL
    else:
        with EmbeddedServer(tmp_path_factory.mktemp("store")) as server:
            yield server.url


@pytest.fixture
def make_rig(redis_url, caplog, request):
    """Make rigs. The test fails if the product logs an error, unless it is marked `faulty`."""
    with ExitStack() as rigs:
        yield lambda **options: rigs.enter_context(Rig(redis_url, **options))
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert request.node.get_closest_marker("faulty") or not errors


@pytest.fixture
def rig(make_rig):
    return make_rig()


@pytest.fixture
def pair(rig):
    return rig.table_of("AXE", "Ann", "Bob")


@pytest.fixture(scope="session")
def browser_window():
    """One Chromium for all, since starting it costs more than most tests do."""
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        window = browser.new_context()
        window.new_page()  # Or the window would close with each test's tab.
        yield window


@pytest.fixture
def page(browser_window):
    """A new tab. Each test serves from a port of its own, so none sees what another stored."""
    with browser_window.new_page() as tab:
        yield tab
