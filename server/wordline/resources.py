"""Where the editable content lives: inside an installed package, or beside `server/`."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "prompts").is_dir() else _PACKAGE.parent.parent

PROMPTS = _ROOT / "prompts"
QUESTIONS = _ROOT / "questions"
