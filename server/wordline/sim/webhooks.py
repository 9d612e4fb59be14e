"""Twilio's side of a webhook: the signature, the retry policy and the fallback URL."""

import base64
import hmac
import uuid
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, urldefrag

from wordline.sim.account import API_VERSION, Account
from wordline.sim.transport import Deliver, Reply

FETCH_FAILED = 11200
_MOST_RETRIES = 5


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


class Webhooks:
    def __init__(self, account: Account, public_url: str, deliver: Deliver) -> None:
        self.account = account
        self.public_url = public_url
        self.alerts: list[Alert] = []
        self._deliver = deliver

    def request(self, url: str, form: Mapping[str, str]) -> Request:
        return Request.new(url, {"AccountSid": self.account.sid, "ApiVersion": API_VERSION, **form})

    def fetch(self, request: Request, fallback: str = "") -> Reply:
        """Post with the retries that the URL's fragment asks for, then try the fallback."""
        url, fragment = urldefrag(request.url)
        overrides = dict(parse_qsl(fragment))
        policy = set(overrides.get("rp", "ct").split(","))
        count = overrides.get("rc", "")
        retries = min(int(count), _MOST_RETRIES) if count.isdecimal() else 1
        for _ in range(1 + retries):
            reply, failure = self._attempt(request)
            if reply.ok:
                return reply
            if policy.isdisjoint({failure, "all"}):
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
            reply = self.post(request)
        except TimeoutError as error:
            return Reply(504, "text/plain", str(error)), "rt"
        except OSError as error:
            return Reply(502, "text/plain", str(error)), "ct"
        return reply, f"{reply.status // 100}xx"
