"""`wordline demo` as a newcomer meets it: a real process, a real browser, the real game."""

import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

PATIENCE = {"timeout": 30_000}


@pytest.fixture
def page(page, tmp_path):
    command, env = [sys.executable, "-m", "wordline", "demo"], os.environ | {"PORT": "0"}
    with subprocess.Popen(
        command, env=env, cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as demo:
        try:
            page.goto(re.search(r"http://127\.0\.0\.1:\d+/", demo.stdout.readline())[0])
            yield page
        finally:
            demo.terminate()
    assert demo.returncode == 0


def test_the_readmes_first_game_and_the_public_page(page):
    failed = []
    page.on("response", lambda response: response.status < 400 or failed.append(response.url))
    phone = page.get_by_role("region", name="Phone 1")
    phone.get_by_role("button", name="NEW AXE SOLO").click()
    expect(phone.get_by_role("log")).to_contain_text("Your turn", **PATIENCE)
    for body, reply in [("PLAY fjord", "FJORD +5"), ("PASS", "Final score: 5")]:
        phone.get_by_role("textbox").fill(body)
        phone.get_by_role("textbox").press("Enter")
        expect(phone.get_by_role("log")).to_contain_text(reply, **PATIENCE)
    expect(page.get_by_role("region", name="The table")).to_contain_text("fjord", ignore_case=True)

    page.get_by_role("link", name="How to play").click()
    expect(page.get_by_role("heading", name="Privacy policy")).to_be_visible()
    page.wait_for_load_state()
    assert failed == []
