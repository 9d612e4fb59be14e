"""Twilio's REST API, through its SDK."""

import logging
from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import cache, partial
from typing import Any
from urllib.parse import urlencode, urlsplit

from requests import Request, Session
from requests.adapters import HTTPAdapter
from twilio.base.exceptions import TwilioException
from twilio.http import HttpClient
from twilio.http.response import Response
from twilio.rest import Client
from urllib3 import make_headers
from urllib3.exceptions import ConnectTimeoutError, HTTPError

from wordline.logs import log
from wordline.settings import Settings
from wordline.telephony import errors
from wordline.telephony.twiml import RETRIES

TIMEOUT_SECONDS = 6  # To connect, and again to read: together, well inside a sender's lease.
MOST_AT_ONCE = 16  # Requests. One that hangs ties up one thread, not the queue.


class SendResult(Enum):
    SENT = auto()
    RETRY = auto()  # Twilio certainly did not take it.
    UNKNOWN = auto()  # It may have. Trying again is the one way that a text can be doubled.
    HOLD = auto()  # The loop guard.
    OPTED_OUT = auto()
    LANDLINE = auto()
    REFUSED = auto()  # Trying again would change nothing.


class _Http(HttpClient):  # type: ignore[misc]
    """The SDK's transport, straight on urllib3. Its own, on requests, is most of a send's work.

    Every request, whichever of Twilio's hosts it is for, goes to `origin` if there is one.
    """

    def __init__(self, origin: str) -> None:
        super().__init__(logging.getLogger("twilio"), is_async=False)
        self._origin = origin
        self._pool = cache(partial(_pool, trust_env=not origin))  # No proxy for a stand-in.

    def request(
        self,
        method: str,
        url: str,
        params: Mapping[str, object] | None,
        data: Mapping[str, object] | None,
        headers: Mapping[str, str],
        auth: tuple[str, str],
        **_: object,
    ) -> Response:
        parts = urlsplit(url)
        query = parts.query or urlencode(params or {}, doseq=True)
        reply = self._pool(self._origin or f"https://{parts.netloc}").urlopen(
            method,
            f"{parts.path}?{query}" if query else parts.path,
            urlencode(data, doseq=True) if data else None,
            {**headers, **make_headers(basic_auth=":".join(auth))},
            retries=False,
            timeout=TIMEOUT_SECONDS,
        )
        return Response(reply.status, reply.data.decode(errors="replace"), reply.headers)


def _pool(origin: str, *, trust_env: bool) -> Any:
    """Connections to one host, with the proxy and the certificates that requests would use."""
    session, adapter = Session(), HTTPAdapter(pool_maxsize=MOST_AT_ONCE)
    session.trust_env = trust_env
    found = session.merge_environment_settings(origin, {}, None, None, None)
    request = Request("GET", origin).prepare()
    pool = adapter.get_connection_with_tls_context(request, found["verify"], found["proxies"])
    adapter.cert_verify(pool, origin, found["verify"], None)  # type: ignore[no-untyped-call]
    return pool


def client(settings: Settings) -> Any:
    http = _Http(settings.twilio_api_base_url)
    return Client(settings.twilio_account_sid, settings.twilio_auth_token, http_client=http)


class Messenger:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._client = client(settings)
        _ = self._client.messages  # The SDK imports on first use, which takes 0.3 s.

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
        try:
            request(self._client)
        except (TwilioException, HTTPError, OSError, ValueError) as error:
            status, code = getattr(error, "status", None), getattr(error, "code", None)
            # A refused connection and a failed look-up are both kinds of connect timeout.
            never_connected = isinstance(error, ConnectTimeoutError)
            outcome = SendResult.RETRY if never_connected else _outcome(status, code)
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
