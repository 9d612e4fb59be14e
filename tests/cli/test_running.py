import subprocess
import sys

# `raise_signal` signals the thread that calls it, as the system may with a signal from outside.
SIGNALLED_ON_ANOTHER_THREAD = """
import signal, threading
from wordline.cli.running import stopped_by_signal, wait_for_signal

with stopped_by_signal():
    threading.Timer(0.1, signal.raise_signal, [signal.SIGTERM]).start()
    wait_for_signal()
"""


def test_a_signal_that_lands_on_another_thread_still_stops_the_command():
    command = [sys.executable, "-c", SIGNALLED_ON_ANOTHER_THREAD]
    assert subprocess.run(command, timeout=60).returncode == 0
