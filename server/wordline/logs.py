"""Logs: one JSON object a line, with no whole phone number and no credential."""

import json
import logging
import re
import sys
import threading
from collections.abc import Iterable
from datetime import UTC, datetime

_NUMBER = re.compile(
    r"""(?: (?:\+|%2B) \d{3,11}                               # As Twilio writes it,
          | (?<![\w.]) \d{6,11}                               # bare,
          | (?<![\w.]) \(?\d{3}\)? [ .-]? \d{3} [ .-]         # or as a transcript might.
        ) (\d{4}) (?!\d)""",
    re.VERBOSE | re.IGNORECASE,
)
_CREDENTIAL = re.compile(r"(?<=://)[^/\s]*(?=@)|(?<=password=)[^&\s]+|(?<=Basic )[\w+/=]{16,}")
_log = logging.getLogger("wordline")


def log(event: str, level: int = logging.INFO, *, trace: bool = False, **fields: object) -> None:
    _log.log(level, event, exc_info=trace, extra={"fields": fields})


class JsonFormatter(logging.Formatter):
    """Redacts as it writes, so that no library's message or traceback can leak either."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        super().__init__()
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            entry["trace"] = self.formatException(record.exc_info)
        return json.dumps({name: self._redact(value) for name, value in entry.items()})

    def _redact(self, value: object) -> object:
        """Anything that could hold a number or a secret is written as text, without them."""
        if value is None or (isinstance(value, int | float) and abs(value) < 1e9):
            return value
        text = str(value)
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return _NUMBER.sub(r"***\1", _CREDENTIAL.sub("***", text))


def configure(secrets: Iterable[str] = (), level: int = logging.INFO) -> logging.Handler:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonFormatter(secrets))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.getLogger("twilio").setLevel(logging.WARNING)  # It logs every request's headers.
    logging.captureWarnings(True)
    threading.excepthook = _thread_failed
    return handler


def _thread_failed(failure: threading.ExceptHookArgs) -> None:
    _log.error("thread_failed", exc_info=failure.exc_value)
