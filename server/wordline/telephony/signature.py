"""Reading a webhook's fields, if Twilio signed them for PUBLIC_URL, whatever proxy is between."""

import hmac
import logging
import time
from base64 import b64encode
from functools import lru_cache
from urllib.parse import parse_qsl

from flask import Request, abort
from twilio.request_validator import RequestValidator
from werkzeug.datastructures import MultiDict

from wordline.logs import log
from wordline.settings import Settings

Form = dict[str, str]


def signed_form(request: Request, settings: Settings) -> Form:
    # Twilio sends one encoding, and reading only that is quicker than Flask's `form`.
    body = request.get_data(cache=False)
    if request.content_length is None and len(body) == request.max_content_length:
        abort(413)  # Werkzeug cuts a chunked body off at the limit, and says nothing.
    fields = parse_qsl(body.decode(errors="replace"), keep_blank_values=True)
    # Flask's own URL decodes some escapes, which would change what was signed.
    query = request.query_string.decode("latin-1")
    url = f"{settings.public_url}{request.path}{'?' if query else ''}{query}"
    given = request.environ.get("HTTP_X_TWILIO_SIGNATURE", "")
    if not (given.isascii() and _matches(settings.twilio_auth_token, url, fields, given)):
        _warn(minute=int(time.time() / 60))
        abort(403, "The X-Twilio-Signature header does not match.")
    return dict(fields)


@lru_cache(maxsize=1)
def _warn(minute: int) -> None:
    """Once a minute at most, since anybody can send a bad signature."""
    advice = "If Twilio sent it, check PUBLIC_URL and TWILIO_AUTH_TOKEN."
    log("bad_signature", logging.WARNING, advice=advice)


def _matches(token: str, url: str, fields: list[tuple[str, str]], given: str) -> bool:
    """The usual signature first, then the SDK's slower check, which allows for a changed port."""
    signed = url + "".join([name + value for name, value in sorted(fields)])
    usual = b64encode(hmac.digest(token.encode(), signed.encode(), "sha1"))
    if hmac.compare_digest(usual, given.encode()):
        return True
    validator = RequestValidator(token)
    return "bodySHA256" not in url and bool(validator.validate(url, MultiDict(fields), given))
