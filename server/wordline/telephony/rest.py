"""Twilio's REST API, through its SDK."""

import logging
import threading
from collections.abc import Callable
from enum import Enum, auto
from typing import Any
from urllib.parse import urlencode, urlsplit

from requests import RequestException
from twilio.base.exceptions import TwilioException
from twilio.http.http_client import TwilioHttpClient
from twilio.rest import Client
from urllib3.exceptions import ConnectTimeoutError

from wordline.logs import log
from wordline.settings import Settings
from wordline.telephony import errors
from wordline.telephony.twiml import RETRIES

TIMEOUT_SECONDS = 6  # To connect, and again to read: together, well inside a sender's lease.


class SendResult(Enum):
    SENT = auto()
    RETRY = auto()  # Twilio certainly did not take it.
    UNKNOWN = auto()  # It may have. Trying again is the one way that a text can be doubled.
    HOLD = auto()  # The loop guard.
    OPTED_OUT = auto()
    LANDLINE = auto()
    REFUSED = auto()  # Trying again would change nothing.


class _Http(TwilioHttpClient):  # type: ignore[misc]
    """Sends every request, whichever of Twilio's hosts it is for, to `origin` if there is one."""

    def __init__(self, origin: str) -> None:
        super().__init__(timeout=TIMEOUT_SECONDS)
        self._origin = origin
        # A stand-in is never behind a proxy, and reading the environment is half a send's work.
        self.session.trust_env = not origin

    def request(self, method: str, url: str, *args: Any, **kwargs: Any) -> Any:
        if self._origin:
            parts = urlsplit(url)
            url = f"{self._origin}{parts.path}{'?' if parts.query else ''}{parts.query}"
        return super().request(method, url, *args, **kwargs)


def client(settings: Settings) -> Any:
    http = _Http(settings.twilio_api_base_url)
    return Client(settings.twilio_account_sid, settings.twilio_auth_token, http_client=http)


class Messenger:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._local = threading.local()  # The SDK's client is not safe to share between threads.
        _ = client(settings).messages  # The SDK imports on first use, which takes 0.3 s.

    def send(self, number: str, body: str, valid_for: int | None, turn: str = "") -> SendResult:
        """`turn` comes back with the text's delivery report."""
        query = f"?{urlencode({'turn': turn})}" if turn else ""
        return self._ask(
            "send_failed",
            number,
            lambda twilio: twilio.messages.create(
                to=number,
                from_=self._settings.twilio_number,
                body=body,
                status_callback=self._url(f"/sms/status{query}"),
                **({"validity_period": valid_for} if valid_for else {}),
            ),
        )

    def ring(self, number: str, lease: str, seconds: int) -> SendResult:
        """`lease` comes back when the call is answered, and when it ends."""
        return self._ask(
            "ring_failed",
            number,
            lambda twilio: twilio.calls.create(
                to=number,
                from_=self._settings.twilio_number,
                url=self._url(f"/voice/answered?lease={lease}"),
                fallback_url=self._url("/voice/fallback"),
                status_callback=self._url(f"/voice/status?lease={lease}"),
                timeout=seconds,
            ),
        )

    def _url(self, path: str) -> str:
        return f"{self._settings.public_url}{path}{RETRIES}"

    def _ask(self, failure: str, number: str, request: Callable[[Any], object]) -> SendResult:
        if not hasattr(self._local, "client"):
            self._local.client = client(self._settings)
        try:
            request(self._local.client)
        except (TwilioException, RequestException, ValueError) as error:
            status, code = getattr(error, "status", None), getattr(error, "code", None)
            outcome = SendResult.RETRY if _never_connected(error) else _outcome(status, code)
            log(
                failure,
                logging.WARNING,
                phone=number,
                status=status,
                code=code,
                error=type(error).__name__,
                outcome=outcome.name.lower(),
            )
            return outcome
        return SendResult.SENT


def _never_connected(error: Exception) -> bool:
    """A refused connection and a failed look-up are both kinds of urllib3's connect timeout."""
    return any(isinstance(getattr(arg, "reason", None), ConnectTimeoutError) for arg in error.args)


def _outcome(status: int | None, code: int | None) -> SendResult:
    if status is None or status in (502, 504):  # A gateway's reply, which can't speak for Twilio.
        return SendResult.UNKNOWN
    if code == errors.OPTED_OUT:
        return SendResult.OPTED_OUT
    if code in errors.LANDLINE:
        return SendResult.LANDLINE
    if code == errors.LOOP_GUARD:
        return SendResult.HOLD
    # What the operator can mend, such as a wrong token, should find the texts still there.
    if status in (401, 403, 404) or code in errors.OPERATOR_CAN_MEND:
        return SendResult.RETRY
    if status in (408, 429) or status >= 500 or code in errors.TOO_MANY:
        return SendResult.RETRY
    return SendResult.REFUSED
