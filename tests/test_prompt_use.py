"""Every prompt that the code names exists, and every prompt is named by the code."""

import ast
import re
from pathlib import Path

import wordline
from wordline.dialog import prompts
from wordline.games import GAMES

NAMING = {"say": "", "Say": "", "reply": "", "refuse": "refused."}
TREES = [ast.parse(path.read_text()) for path in Path(wordline.__file__).parent.rglob("*.py")]
NODES = [node for tree in TREES for node in ast.walk(tree)]
STRINGS = {n.value for n in NODES if isinstance(n, ast.Constant) and isinstance(n.value, str)}


def constants(node):
    if isinstance(node, ast.IfExp):
        return constants(node.body) + constants(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def test_every_key_used_exists():
    used = {
        NAMING[node.func.id] + key
        for node in NODES
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in NAMING and node.args
        for key in constants(node.args[0])
    }
    assert len(used) > 100
    assert used - set(prompts.all_keys()) == set()


def test_every_prompt_is_used():
    """A key may be written whole, or as a section and a name that the code joins."""
    sections = {
        node.values[0].value
        for node in NODES
        if isinstance(node, ast.JoinedStr) and isinstance(node.values[0], ast.Constant)
    }
    enum_members = {n.id.lower() for n in NODES if isinstance(n, ast.Name) and n.id.isupper()}
    required = {game.say(name).key for game in GAMES.values() for name in game.PROMPTS}

    def is_used(key):
        section, name = re.fullmatch(r"(.*\.)(\w+)", key).groups()
        joined = section in sections and (name in STRINGS or name in enum_members)
        is_title = name == "title" and section[:-1] in STRINGS  # Prompts look these up.
        return key in STRINGS or key in required or joined or is_title or ".consequence." in key

    assert [key for key in prompts.all_keys() if not is_used(key)] == []
