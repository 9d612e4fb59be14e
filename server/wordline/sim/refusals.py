"""What Twilio turns down at once, and the checks that texts and calls share."""

import re
from collections.abc import Mapping
from urllib.parse import urlsplit

E164 = re.compile(r"\+[1-9][0-9]{6,14}")


class RefusedError(Exception):
    """A request that Twilio turns down at once."""

    def __init__(self, code: int, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.code = code
        self.status = status


def is_url(text: str) -> bool:
    try:
        url = urlsplit(text)
    except ValueError:
        return False
    return url.scheme in {"http", "https"} and "_" not in (url.hostname or "_")


def seconds(form: Mapping[str, str], name: str, *, default: int, most: int, code: int) -> int:
    """A parameter that holds whole seconds."""
    value = form.get(name, str(default))
    if not (re.fullmatch("[0-9]{1,5}", value) and 1 <= int(value) <= most):
        raise RefusedError(code, f"{name} must be from 1 to {most} seconds.")
    return int(value)
