"""One Twilio account with one number, wired to one server."""

import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager

from wordline.sim.account import Account, Line
from wordline.sim.carrier import Carrier
from wordline.sim.phone import Phone
from wordline.sim.rest import Fault, RestApi
from wordline.sim.rest_server import serving
from wordline.sim.transport import Deliver, Reply
from wordline.sim.webhooks import Request, Webhooks


class StandIn:
    """Safe to share between threads. To stage a mishap, change `account`, `carrier` or `fault`."""

    def __init__(
        self,
        account_sid: str,
        auth_token: str,
        number: str,
        public_url: str,
        *,
        deliver: Deliver,
        clock: Callable[[], float] = time.time,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self.number = number
        self.public_url = public_url = public_url.rstrip("/")
        self.line = Line(
            number,
            sms_url=f"{public_url}/sms",
            voice_url=f"{public_url}/voice",
            status_callback=f"{public_url}/voice/status",
        )
        self.account = Account(account_sid, auth_token, self.line)
        self._webhooks = Webhooks(self.account, public_url, deliver)
        self.carrier = Carrier(self._webhooks, clock, sleep)
        self.alerts = self._webhooks.alerts  # Failed webhooks, even those a fallback covered.
        self.loop_guard_trips = self.carrier.loop_guard_trips
        # Asked about each REST send, with the recipient's number.
        self.fault: Callable[[str], Fault | None] = lambda to: None

    def phone(self, number: str, *, landline: bool = False) -> Phone:
        """The phone with this number. Once a landline, always a landline."""
        phone = self.carrier.phone(number)
        phone.landline |= landline
        return phone

    def post(self, path: str, form: Mapping[str, str]) -> Reply:
        """One signed webhook with exactly these fields: no retry, no fallback, no TwiML run."""
        return self._webhooks.post(Request.new(self.public_url + path, form))

    def rest_api(self) -> AbstractContextManager[str]:
        """Serve the REST API on a free loopback port, and give its origin."""
        return serving(RestApi(self.carrier, lambda to: self.fault(to)))

    def flush_callbacks(self) -> int:
        """Post the status callbacks of the texts sent so far, and return how many there were."""
        return self.carrier.flush_callbacks()

    def live_callbacks(self) -> AbstractContextManager[None]:
        """Post status callbacks in the background instead."""
        return self.carrier.live_callbacks()
