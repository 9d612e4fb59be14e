"""Reading a webhook's fields, if Twilio signed them for PUBLIC_URL, whatever proxy is between."""

import logging
import time
from collections.abc import Mapping
from functools import lru_cache

from flask import Request, abort
from twilio.request_validator import RequestValidator

from wordline.logs import log
from wordline.settings import Settings

Form = Mapping[str, str]


def signed_form(request: Request, settings: Settings) -> Form:
    form = request.form
    request.stream.read(1)  # Raises 413 for a chunked body that Werkzeug cut off at the limit.
    # Flask's own URL decodes some escapes, which would change what was signed.
    query = request.query_string.decode("latin-1")
    url = f"{settings.public_url}{request.path}{'?' if query else ''}{query}"
    signature = request.headers.get("X-Twilio-Signature", "")
    if not RequestValidator(settings.twilio_auth_token).validate(url, form, signature):
        _warn(minute=int(time.time() / 60))
        abort(403, "The X-Twilio-Signature header does not match.")
    return form


@lru_cache(maxsize=1)
def _warn(minute: int) -> None:
    """Once a minute at most, since anybody can send a bad signature."""
    advice = "If Twilio sent it, check PUBLIC_URL and TWILIO_AUTH_TOKEN."
    log("bad_signature", logging.WARNING, advice=advice)
