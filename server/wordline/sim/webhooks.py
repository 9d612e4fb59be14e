"""Twilio's side of a webhook: the signature, the retry policy and the fallback URL."""

import base64
import hmac
import re
import threading
import uuid
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, urldefrag, urlsplit

from wordline.sim.account import API_VERSION, Account
from wordline.sim.schema import TwimlError
from wordline.sim.transport import Deliver, Reply

FETCH_FAILED = 11200
_FAILURE = r"(4xx|5xx|ct|rt|all)"
_MILLISECONDS = r"[1-9][0-9]{2,3}|1[0-4][0-9]{3}|15000"
_OVERRIDES = {
    "ct": r"[1-9][0-9]{2,3}|10000",
    "rt": _MILLISECONDS,
    "tt": _MILLISECONDS,
    "rc": r"[0-5]",
    "rp": rf"{_FAILURE}(,{_FAILURE})*",
    "sni": r"[yn]",
    "e": r"[a-z-]+(,[a-z-]+)*",
}


def sign(auth_token: str, url: str, form: Mapping[str, str]) -> str:
    """X-Twilio-Signature. It doesn't use the SDK, so that each is a check on the other."""
    signed = url + "".join(name + form[name] for name in sorted(form))
    return base64.b64encode(hmac.digest(auth_token.encode(), signed.encode(), "sha1")).decode()


def places(**numbers: str) -> dict[str, str]:
    """Each party's number and geographic fields, which Twilio sends even when blank."""
    form = dict(numbers)
    for role, number in numbers.items():
        form |= {role + part: "" for part in ("City", "State", "Zip")}
        form[role + "Country"] = "US" if number.startswith("+1") else ""
    return form


class Request(NamedTuple):
    url: str
    form: Mapping[str, str]
    token: str  # The same on every retry of one request.

    @classmethod
    def new(cls, url: str, form: Mapping[str, str]) -> "Request":
        return cls(url, form, str(uuid.uuid4()))


class Alert(NamedTuple):
    """A webhook that failed, as Twilio's debugger would list it."""

    url: str
    status: int


def _retry_policy(fragment: str) -> tuple[int, set[str]]:
    """How many retries a URL's fragment asks for, and after which failures."""
    overrides = dict(parse_qsl(fragment, keep_blank_values=True))
    for name, value in overrides.items():
        if name not in _OVERRIDES or not re.fullmatch(_OVERRIDES[name], value):
            raise TwimlError(f"{name}={value} is not a connection override")
    failures = overrides.get("rp", "ct").replace("all", "4xx,5xx,ct,rt")
    return int(overrides.get("rc", 1)), set(failures.split(","))


class Webhooks:
    def __init__(self, account: Account, public_url: str, deliver: Deliver) -> None:
        self.account = account
        self.public_url = public_url
        self.alerts: list[Alert] = []
        self.unretried: set[str] = set()  # The paths fetched by a URL that one 5xx would defeat.
        self._deliver = deliver
        self._failures: list[tuple[str, int]] = []
        self._lock = threading.Lock()

    def fail(self, attempts: int = 1, *, status: int = 503, path: str = "/") -> None:
        """Turn away the next attempts whose path starts so, as a proxy would. Retries count."""
        with self._lock:
            self._failures += [(self.public_url + path, status)] * attempts

    def request(self, url: str, form: Mapping[str, str]) -> Request:
        return Request.new(url, {"AccountSid": self.account.sid, "ApiVersion": API_VERSION, **form})

    def fetch(self, request: Request, fallback: str = "") -> Reply:
        """Post with the retries that the URL's fragment asks for, then try the fallback."""
        url, fragment = urldefrag(request.url)
        retries, failures = _retry_policy(fragment)
        if not retries or "5xx" not in failures:
            self.unretried.add(urlsplit(url).path)
        for _ in range(1 + retries):
            reply, failure = self._attempt(request)
            if reply.ok:
                return reply
            if failure not in failures:
                break
        self.alerts.append(Alert(url, reply.status))
        if not fallback:
            return reply
        form = {**request.form, "ErrorCode": str(FETCH_FAILED), "ErrorUrl": url}
        return self.fetch(Request.new(fallback, form))

    def post(self, request: Request) -> Reply:
        """One signed attempt. Only the server at the public URL can be reached."""
        url = urldefrag(request.url).url
        if not (url + "/").startswith(self.public_url + "/"):
            raise ConnectionError(f"{url!r} is not under {self.public_url}")
        headers = {
            "User-Agent": "TwilioProxy/1.1",
            "I-Twilio-Idempotency-Token": request.token,
            "X-Twilio-Signature": sign(self.account.auth_token, url, request.form),
        }
        return self._deliver(url.removeprefix(self.public_url) or "/", request.form, headers)

    def _attempt(self, request: Request) -> tuple[Reply, str]:
        """The reply, and the retry policy's name for that kind of failure."""
        try:
            reply = self._staged_failure(request.url) or self.post(request)
        except TimeoutError as error:
            return Reply(504, "text/plain", str(error)), "rt"
        except OSError as error:
            return Reply(502, "text/plain", str(error)), "ct"
        return reply, f"{reply.status // 100}xx"

    def _staged_failure(self, url: str) -> Reply | None:
        with self._lock:
            for prefix, status in self._failures:
                if url.startswith(prefix):
                    self._failures.remove((prefix, status))
                    return Reply(status, "text/plain", "Staged by the stand-in")
        return None
