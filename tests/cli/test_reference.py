"""docs/settings.md and .env.example say what the code does."""

import re
from pathlib import Path

import click

from wordline.cli import main
from wordline.settings import Settings

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "settings.md").read_text()
NAMES = sorted(name.upper() for name in Settings.model_fields)


def assert_every_setting_with_its_default(rows):
    assert sorted(name for name, _ in rows) == NAMES
    stated = Settings(_env_file=None, **{name.lower(): value for name, value in rows if value})
    assert stated.model_dump() == Settings(_env_file=None).model_dump()
    defaults = {name for name in NAMES if getattr(stated, name.lower()) not in ("", None)}
    assert {name for name, value in rows if value} == defaults - {"WORDLINE_DATA_DIR"}


def test_the_page_has_every_setting_with_its_default():
    assert_every_setting_with_its_default(
        re.findall(r"^\| `([A-Z_]+)` \| (?:`(.*?)`)?", PAGE, re.M)
    )


def test_the_example_has_every_setting_with_its_default():
    example = (ROOT / ".env.example").read_text()
    rows = re.findall(r"^(?:# ([A-Z_]+)=(.*)|([A-Z_]+)=)", example, re.M)
    assert_every_setting_with_its_default([(name or to_set, value) for name, value, to_set in rows])


def commands(command, path):
    if not isinstance(command, click.Group):
        yield path, {p.opts[0] for p in command.params if isinstance(p, click.Option)}
        return
    context = click.Context(command)
    for name in command.list_commands(context):
        yield from commands(command.get_command(context, name), f"{path} {name}")


def test_the_page_has_every_command_with_its_options():
    rows = re.findall(r"^\| `(wordline(?: [a-z]+)+)(.*?)`", PAGE, re.M)
    documented = {name: set(re.findall(r"--[a-z-]+", rest)) for name, rest in rows}
    assert documented == dict(commands(main, "wordline"))


def test_the_page_has_every_route(rig):
    routes = {
        (method, rule.rule)
        for rule in rig.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert set(re.findall(r"`(GET|POST) (/\S*)`", PAGE)) == routes
