import os
import re
from contextlib import ExitStack

import pytest
from click.testing import CliRunner

from wordline import words
from wordline.cli import doctor as command
from wordline.cli import main
from wordline.sim.account import Campaign, CustomerProfile, MessagingService
from wordline.store.embedded import EmbeddedServer
from wordline.telephony.account import webhooks


@pytest.fixture(scope="module")
def redis_url(tmp_path_factory):
    """A store of their own, since these tests reconfigure it."""
    with EmbeddedServer(tmp_path_factory.mktemp("doctor")) as server:
        yield server.url


@pytest.fixture
def doctor(rig, monkeypatch, tmp_path):
    """Runs the named checks on a healthy set-up, with the settings changed as given."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(words, "enchant_fault", lambda: None)
    for name in [name for name in os.environ if name.startswith("WORDLINE_")]:
        monkeypatch.delenv(name)
    vars(rig.stand_in.line).update(webhooks(rig.settings.public_url))
    rig.stand_in.account.services = [
        MessagingService("Quiz", [rig.stand_in.number], use_inbound_webhook_on_number=True)
    ]
    rig.stand_in.account.service.campaign = Campaign()
    rig.stand_in.account.customer_profiles = [CustomerProfile()]
    env = {name.upper(): getattr(rig.settings, name) for name in rig.settings.model_fields_set}
    env |= {"WORDLINE_OPERATOR": "Example Club", "WORDLINE_CONTACT": "club@example.com"}
    env |= {"WORDLINE_DATA_DIR": str(tmp_path / "data"), "HOST": "127.0.0.1", "DYNO": None}

    def run(*titles, **changes):
        with monkeypatch.context() as patch:
            if titles:
                patch.setattr(command, "CHECKS", [c for c in command.CHECKS if c.title in titles])
            result = CliRunner().invoke(main, ["doctor"], env=env | changes, catch_exceptions=False)
        output = result.output
        faults, warnings = (len(re.findall(f"^{w} ", output, re.M)) for w in ("fault", "warning"))
        assert result.exit_code == (1 if faults else 0)
        assert output.count("To mend: ") == faults + warnings
        assert "sesame" not in output
        assert rig.settings.twilio_auth_token not in output
        return output

    return run


@pytest.fixture
def configure(rig):
    """Change the store's configuration for one test."""
    with ExitStack() as undo:

        def change(name, value):
            redis = rig.store.redis
            undo.callback(redis.config_set, name, redis.config_get(name)[name])
            redis.config_set(name, value)

        yield change
