"""Records as bytes: JSON in an envelope that names the format's version."""

from typing import TypeVar

import msgspec

from wordline.dialog.records import UnreadableError

VERSION = 1

T = TypeVar("T")


class _Envelope(msgspec.Struct):
    version: int
    data: msgspec.Raw


_ENCODER = msgspec.json.Encoder()
_ENVELOPE = msgspec.json.Decoder(_Envelope)


def encode(record: object) -> bytes:
    return _ENCODER.encode({"version": VERSION, "data": record})


def decode(kind: type[T], stored: bytes) -> T:
    """Read a record. A newer version is refused, since saving it again would drop its fields."""
    try:
        envelope = _ENVELOPE.decode(stored)
        if envelope.version != VERSION:
            raise UnreadableError(f"{kind.__name__} has format {envelope.version}, not {VERSION}")
        return msgspec.json.decode(envelope.data, type=kind)
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise UnreadableError(f"{kind.__name__} is damaged: {error}") from error
