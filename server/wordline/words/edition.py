"""The dictionary as an operator has amended it.

Whatever is worked out from the word list is cached in its edition. So a new edition can be indexed
in one thread while others play on with the old, and no input ever sees half of each.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Edition:
    added: frozenset[str] = frozenset()
    banned: frozenset[str] = frozenset()
    caches: dict[object, Callable[..., Any]] = field(
        default_factory=dict, compare=False, repr=False
    )


SHIPPED = Edition()
_in_use = ContextVar("edition", default=SHIPPED)
current = _in_use.get


@contextmanager
def using(edition: Edition) -> Iterator[None]:
    """Look words up in this edition, in this thread."""
    token = _in_use.set(edition)
    try:
        yield
    finally:
        _in_use.reset(token)


def cached(most: int | None = None) -> Callable[[F], F]:
    """An `lru_cache` for a function whose result depends on which words count."""

    def decorate(function: F) -> F:
        @wraps(function)
        def call(*args: Hashable, **named: Hashable) -> Any:
            caches = current().caches
            if function not in caches:
                caches[function] = lru_cache(most)(function)
            return caches[function](*args, **named)

        return cast(F, call)

    return decorate
