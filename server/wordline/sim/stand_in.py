"""One Twilio account with one number, wired to one server."""

import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager

from wordline.sim.account import Account, Line
from wordline.sim.agenda import Agenda
from wordline.sim.carrier import Carrier
from wordline.sim.phone import Phone
from wordline.sim.rest import Fault, RestApi
from wordline.sim.rest_server import serving
from wordline.sim.transport import Deliver, Reply
from wordline.sim.webhooks import Request, Webhooks


class StandIn:
    """Safe to share between threads.

    To stage a mishap, use `account`, `carrier`, `webhooks`, `conferences`, `fault` or a phone.
    Callbacks, queued texts, rings and time limits wait on the `agenda` until it is run.
    """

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
        self.webhooks = Webhooks(self.account, public_url, deliver)
        self.agenda = Agenda(clock)
        self.carrier = Carrier(self.webhooks, self.agenda, sleep)
        self.conferences = self.carrier.switchboard.conferences
        self.alerts = self.webhooks.alerts  # Failed webhooks, even those a fallback covered.
        self.loop_guard_trips = self.carrier.loop_guard_trips
        # Asked about each text, call and update of a call by REST, with the phone's number.
        self.fault: Callable[[str], Fault | None] = lambda to: None

    def phone(self, number: str, *, landline: bool = False) -> Phone:
        """The phone with this number. Once a landline, always a landline."""
        phone = self.carrier.phone(number)
        phone.landline |= landline
        return phone

    def post(self, path: str, form: Mapping[str, str]) -> Reply:
        """One signed webhook with exactly these fields: no retry, no fallback, no TwiML run."""
        return self.webhooks.post(Request.new(self.public_url + path, form))

    def rest_api(self) -> AbstractContextManager[str]:
        """Serve the REST API on a free loopback port, and give its origin."""
        return serving(RestApi(self.carrier, lambda to: self.fault(to)))
