"""The REST API's Calls: placing one, reading one, and changing one that is under way."""

from functools import partial
from typing import Any

from wordline.sim.account import API_VERSION
from wordline.sim.carrier import Carrier
from wordline.sim.leg import EVENTS, LONGEST_CALL, Leg
from wordline.sim.refusals import E164, RefusedError, is_url, seconds
from wordline.sim.ring import Order, Ring
from wordline.sim.twiml import TwimlError, read_inline
from wordline.sim.verbs import Verb

Form = dict[str, str]

_MOST_INLINE = 4000  # Characters.
_URLS = {"Url": 21205, "FallbackUrl": 21205, "StatusCallback": 21609}  # With each one's error.
_METHODS = {"Method", "FallbackMethod", "StatusCallbackMethod"}
_ALWAYS = {*_URLS, *_METHODS, "Twiml", "TimeLimit"}
_TO_PLACE = {"To", "From", "Timeout", "StatusCallbackEvent"}
_TO_DETECT = {"MachineDetection", "MachineDetectionTimeout"}


class RestCalls:
    def __init__(self, carrier: Carrier) -> None:
        self._carrier = carrier
        self._switchboard = carrier.switchboard
        self._account = carrier.webhooks.account

    def place(self, form: Form) -> dict[str, Any]:
        _check(form, _ALWAYS | _TO_PLACE | _TO_DETECT)
        self._check_parties(to := form.get("To", ""), form.get("From", ""))
        if (source := _source(form)) is None:
            raise RefusedError(21205, "Url parameter is required.")
        events = frozenset(form.get("StatusCallbackEvent", "completed").split())
        if not events <= {*EVENTS.values(), "completed"}:
            raise RefusedError(21626, f"Invalid StatusCallbackEvent: {sorted(events)}")
        if (detection := form.get("MachineDetection", "")) not in {
            "",
            "Enable",
            "DetectMessageEnd",
        }:
            raise RefusedError(20001, f"Invalid MachineDetection: {detection}")
        timeout = seconds(form, "Timeout", default=60, most=600, code=20001)
        order = Order(source, timeout, _time_limit(form), detection)
        callback, fallback = form.get("StatusCallback", ""), form.get("FallbackUrl", "")
        webhooks, phone = self._carrier.webhooks, self._carrier.phone(to)
        leg = Leg(webhooks, form["From"], to, "outbound-api", callback, fallback, events)
        queued = self._json(self._switchboard.admit(leg))
        phone.rings.append(Ring(self._switchboard, leg, phone, order))
        return queued

    def read(self, sid: str) -> dict[str, Any]:
        return self._json(self.leg(sid))

    def update(self, sid: str, form: Form) -> dict[str, Any]:
        """The reply comes first, and the change when the agenda next runs."""
        leg, agenda = self.leg(sid), self._switchboard.agenda
        _check(form, _ALWAYS | {"Status"})
        source, status, limit = _source(form), form.get("Status"), _time_limit(form)
        if status not in {None, "completed", "canceled"}:
            raise RefusedError(20001, f"Invalid Status: {status}")
        call = self._switchboard.calls.get(sid)
        if leg.ended or not (call or status):
            raise RefusedError(21220, "Call is not in-progress. Cannot redirect.")
        leg.status_callback = form.get("StatusCallback", leg.status_callback)
        leg.fallback_url = form.get("FallbackUrl", leg.fallback_url)
        if call is None:
            [ring] = (ring for ring in self._carrier.phone(leg.called).rings if ring.leg is leg)
            agenda.soon(partial(ring.give_up, "canceled"))
        elif status == "completed":
            agenda.soon(call.hang_up)
        elif source is not None:
            agenda.soon(partial(call.redirect, source))
        if call and "TimeLimit" in form:
            agenda.after(limit - call.duration, call.hang_up)
        return self._json(leg)

    def _check_parties(self, to: str, caller: str) -> None:
        account = self._account
        if not E164.fullmatch(to):
            raise RefusedError(21211, f"Invalid 'To' Phone Number: {to}")
        if caller != account.line.phone_number:
            raise RefusedError(21210, "The 'From' number is not one of this account's.")
        if not to.startswith(account.voice_prefixes):
            raise RefusedError(21215, f"Account not authorized to call {to}.")
        if account.type == "Trial":
            raise RefusedError(21219, f"The number {to} is unverified, and this is a trial.")

    def leg(self, sid: str) -> Leg:
        if sid not in self._switchboard.legs:
            raise RefusedError(20404, f"The requested resource Calls/{sid} was not found", 404)
        return self._switchboard.legs[sid]

    def _json(self, leg: Leg) -> dict[str, Any]:
        call = self._switchboard.calls.get(leg.sid)
        return {
            "sid": leg.sid,
            "account_sid": self._account.sid,
            "phone_number_sid": self._account.line.sid,
            "api_version": API_VERSION,
            "status": leg.status,
            "direction": leg.direction,
            "from": leg.caller,
            "to": leg.called,
            "answered_by": leg.answered_by or None,
            "duration": str(round(call.duration)) if call and call.ended else None,
            "price": None,
            "price_unit": "USD",
            "uri": f"/{API_VERSION}/Accounts/{self._account.sid}/Calls/{leg.sid}.json",
        }


def _check(form: Form, known: set[str]) -> None:
    for name, value in form.items():
        if name not in known:
            raise RefusedError(20001, f"The stand-in doesn't know the parameter {name}")
        if name in _URLS and not is_url(value):
            raise RefusedError(_URLS[name], f"{name} is not a valid URL: {value}")
        if name in _METHODS and value != "POST":
            raise RefusedError(20001, f"The stand-in only posts, so {name} can't be {value}")


def _time_limit(form: Form) -> int:
    return seconds(form, "TimeLimit", default=LONGEST_CALL, most=LONGEST_CALL, code=13216)


def _source(form: Form) -> str | list[Verb] | None:
    """Faulty inline TwiML is refused here, where Twilio would take it and then end the call."""
    if "Twiml" not in form:
        return form.get("Url")
    if "Url" in form:
        raise RefusedError(20001, "Give Url or Twiml, not both.")
    if len(form["Twiml"]) > _MOST_INLINE:
        raise RefusedError(32018, f"Twiml is limited to {_MOST_INLINE} characters.")
    try:
        return read_inline(form["Twiml"])
    except TwimlError as error:
        raise RefusedError(12100, str(error)) from error
