"""Comparing a rig's log with a kept transcript. `UPDATE_TRANSCRIPTS=1` rewrites them."""

import os
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "tests" / "transcripts"


def assert_transcript(rig, name):
    path, played = FOLDER / f"{name}.txt", "\n".join(rig.log) + "\n"
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        path.write_text(played, encoding="utf-8")
    assert played == path.read_text(encoding="utf-8")
    assert not rig.stand_in.alerts
    assert not rig.stand_in.loop_guard_trips
