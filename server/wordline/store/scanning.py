"""Finding keys by how they start. It walks the whole store, so it is for rare jobs only."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from wordline.store.transaction import Command

_BATCH = 5000


def keys_starting(ask: Callable[[Command], list[Any]], start: str) -> Iterator[list[str]]:
    """A batch at a time. A key may come more than once."""
    pattern = re.sub(r"[][*?\\]", r"\\\g<0>", start) + "*"
    cursor = 0
    while True:
        ((cursor, keys),) = ask(("SCAN", cursor, "MATCH", pattern, "COUNT", _BATCH))
        if keys:
            yield [key.decode() for key in keys]
        if not cursor:
            return
