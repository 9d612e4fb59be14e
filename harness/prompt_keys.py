"""Which prompts a text or a stretch of speech is made of, so that tests needn't quote English.

The product has no hook for this. Its templates are watched as they render, and a message is
matched against the sentences that they have produced.
"""

import re
from contextlib import contextmanager
from functools import cache, cached_property
from types import SimpleNamespace
from unittest.mock import patch

from wordline.dialog import prompts
from wordline.segments import to_gsm


class Message(str):
    """What a player read or heard. `keys` are its prompts, in order."""

    def __new__(cls, text, rendered):
        message = super().__new__(cls, text)
        message._rendered, message._count = rendered, len(rendered)
        return message

    @cached_property
    def keys(self):
        """The longest match wins, then the latest. A sentence that was cut short has no key."""
        key_of = {_tokens(sentence): key for key, sentence in self._rendered[: self._count]}
        rest, keys = _tokens(self), []
        while rest:
            match = max(
                (known for known in key_of if rest[: len(known)] == known), key=len, default=()
            )
            if match:
                keys.append(key_of[match])
            rest = rest[len(match) or 1 :]
        return tuple(keys)


@contextmanager
def watching_prompts():
    """A list that gains (key, sentence) whenever this process renders a prompt."""
    rendered, templates = [], prompts._templates

    def watched(key, template):
        def render(*facts, **more):
            sentence = template.render(*facts, **more)
            rendered.append((key, sentence))
            return sentence

        return SimpleNamespace(render=render)

    @cache
    def watched_templates(key, form):
        return [watched(key, template) for template in templates(key, form)]

    with patch.object(prompts, "_templates", watched_templates):
        yield rendered


@cache
def _tokens(text):
    """Words and marks, without what delivery changes: spacing, accents and pauses."""
    return tuple(re.findall(r"\w+|\S", to_gsm(" ".join(text.split())).replace("...", " ")))
