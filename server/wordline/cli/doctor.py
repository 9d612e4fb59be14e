"""`wordline doctor`: check everything that a live number needs."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

import click

from wordline.cli.checks import content, environment, storage, telephone
from wordline.cli.checks.finding import Finding, Level, fault, show, skipped
from wordline.settings import Settings

PATIENCE_SECONDS = 25  # For all the checks together.


class Check(NamedTuple):
    title: str
    run: Callable[[Settings], Iterable[Finding]]
    # On these settings' defaults it would look at the wrong store or server, or at nothing.
    needs: tuple[str, ...] = ()


CHECKS = (
    Check("Store", storage.store, ("redis_url",)),
    Check("Words", content.dictionary),
    Check("Sentences", content.sentences),
    Check("Questions", content.questions),
    Check("Overrides", content.overrides),
    Check(
        "Twilio",
        telephone.twilio,
        ("twilio_account_sid", "twilio_auth_token", "twilio_api_base_url"),
    ),
    Check("Public page", environment.public_page, ("wordline_operator", "wordline_contact")),
)


@click.command()
@click.pass_context
def doctor(context: click.Context) -> None:
    """Check the whole set-up, and say how to mend it. Exits 1 on a fault."""
    # Without a handler, Python would print what the checks log between their findings.
    logging.getLogger("wordline").addHandler(logging.NullHandler())
    checked = environment.read()
    levels: Counter[Level] = Counter()

    def report(title: str, findings: list[Finding]) -> None:
        click.secho(title, bold=True)
        for finding in findings:
            show(finding, checked.settings)
            levels[finding.level] += 1
        click.echo()

    report("Settings", checked.findings)
    give_up = time.monotonic() + PATIENCE_SECONDS
    for examination in [_Examination(check, checked) for check in CHECKS]:
        report(examination.check.title, examination.findings(give_up))
    faults, warnings = levels[Level.FAULT], levels[Level.WARNING]
    click.echo(f"{_count(faults, 'fault')}, {_count(warnings, 'warning')}.")
    context.exit(1 if faults else 0)


class _Examination:
    """One check, begun at once on a thread that can be left behind if it hangs."""

    def __init__(self, check: Check, checked: environment.Checked) -> None:
        self.check = check
        self._found: list[Finding] = []
        self._thread = threading.Thread(target=self._run, args=[checked], daemon=True)
        self._thread.start()

    def findings(self, give_up: float) -> list[Finding]:
        self._thread.join(max(give_up - time.monotonic(), 0))
        if not self._thread.is_alive():
            return self._found
        late = f"This check didn't finish in {PATIENCE_SECONDS} seconds."
        return [*self._found, fault(late, "Check the network and the machine's load; try again.")]

    def _run(self, checked: environment.Checked) -> None:
        if unmet := [name.upper() for name in self.check.needs if name in checked.unusable]:
            self._found.append(skipped(f"This can't be checked without {', '.join(unmet)}."))
            return
        try:
            for finding in self.check.run(checked.settings):
                self._found.append(finding)
        except Exception as error:
            mend = "Install Wordline again. If that doesn't help, report it as a bug."
            self._found.append(fault("This check broke.", mend, repr(error)))


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
