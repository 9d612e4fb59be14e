"""Logs: one JSON object a line, with no whole phone number and no credential."""

import json
import logging
import re
import sys
from collections.abc import Iterable
from datetime import UTC, datetime

_NUMBER = re.compile(r"(?:\+|%2B|(?<![\w.]))\d{6,11}(\d{4})(?![\w])")
_PASSWORD = re.compile(r"(?<=://)[^/@\s]*@")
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
        return json.dumps(
            {k: self._redact(v) if isinstance(v, str) else v for k, v in entry.items()}, default=str
        )

    def _redact(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return _PASSWORD.sub("***@", _NUMBER.sub(r"***\1", text))


def configure(secrets: Iterable[str] = (), level: int = logging.INFO) -> logging.Handler:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonFormatter(secrets))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.getLogger("twilio").setLevel(logging.WARNING)  # It logs every request's headers.
    return handler
