"""Records as bytes: JSON in an envelope that gives the version of its kind's format."""

from typing import TypeVar

import msgspec

from wordline.dialog.records import DamagedError, Kind, NewerError

T = TypeVar("T")

# What msgspec raises for bad JSON, and a migration or a kind's decoder for JSON of the wrong shape.
_MALFORMED = (msgspec.MsgspecError, ValueError, LookupError, TypeError, AttributeError)


class _Envelope(msgspec.Struct):
    version: int
    data: msgspec.Raw = msgspec.Raw(b"null")


_ENVELOPE = msgspec.json.Decoder(_Envelope)


def encode(kind: Kind[T], record: T) -> bytes:
    return msgspec.json.encode({"version": kind.version, "data": record}, enc_hook=kind.enc_hook)


def decode(kind: Kind[T], stored: bytes) -> T:
    """Read a record, migrating an older one. A newer one is refused, as saving it would harm it."""
    try:
        envelope = _ENVELOPE.decode(stored)
        if envelope.version > kind.version:
            raise NewerError(f"{kind.name} has format {envelope.version}, not {kind.version}")
        data = bytes(envelope.data)
        for version in range(envelope.version, kind.version):
            data = msgspec.json.encode(kind.migrations[version](msgspec.json.decode(data)))
        return kind.decode(data) if kind.decode else msgspec.json.decode(data, type=kind.type)
    except _MALFORMED as error:
        raise DamagedError(f"{kind.name} is damaged: {error}") from error


def peek(fields: type[T], stored: bytes) -> T:
    """Read a few fields that every version of a record has, whatever its version is."""
    try:
        return msgspec.json.decode(_ENVELOPE.decode(stored).data, type=fields)
    except _MALFORMED as error:
        raise DamagedError(str(error)) from error
