"""The part of Twilio's REST API that Wordline uses, from a parsed request to its JSON reply."""

import base64
import re
from collections.abc import Callable
from dataclasses import asdict
from enum import Enum, auto
from typing import Any

from wordline.segments import segments
from wordline.sim.account import API_VERSION, MessagingService
from wordline.sim.carrier import LONGEST_QUEUE, Carrier
from wordline.sim.leg import timestamp
from wordline.sim.refusals import RefusedError, is_url, seconds
from wordline.sim.rest_calls import RestCalls

Json = dict[str, Any]
Form = dict[str, str]


class Fault(Enum):
    """A way for one text, call or update of a call to go wrong."""

    TOO_MANY_REQUESTS = auto()  # HTTP 429
    SERVER_ERROR = auto()  # HTTP 500
    DROP_BEFORE = auto()  # No reply, and nothing is done.
    DROP_AFTER = auto()  # No reply, but it is done.


class RestApi:
    def __init__(self, carrier: Carrier, fault: Callable[[str], Fault | None]) -> None:
        self._carrier = carrier
        self._account = carrier.webhooks.account
        self._calls = RestCalls(carrier)
        self._fault = fault
        self._root = f"/{API_VERSION}/Accounts/{self._account.sid}"

    def answer(self, method: str, path: str, form: Form, authorization: str) -> tuple[int, Json]:
        """The status and body. Raises ConnectionAbortedError when there is to be no reply."""
        try:
            self._authenticate(authorization)
            return self._route(method, path, form)
        except RefusedError as error:
            return error.status, {
                "code": error.code,
                "message": str(error),
                "more_info": f"https://www.twilio.com/docs/errors/{error.code}",
                "status": error.status,
            }

    def _authenticate(self, authorization: str) -> None:
        credentials = f"{self._account.sid}:{self._account.auth_token}".encode()
        if authorization != f"Basic {base64.b64encode(credentials).decode()}":
            raise RefusedError(20003, "Authenticate", 401)

    def _route(self, method: str, path: str, form: Form) -> tuple[int, Json]:
        account = self._account
        local = path.removeprefix(self._root).removesuffix(".json").split("/")
        match method, local if path.startswith(self._root) else path.split("/")[1:]:
            case "POST", ["", "Messages"]:
                return 201, self._risk(form.get("To", ""), lambda: self._send(form))
            case "POST", ["", "Calls"]:
                return 201, self._risk(form.get("To", ""), lambda: self._calls.place(form))
            case "GET", ["", "Calls", sid]:
                return 200, self._calls.read(sid)
            case "POST", ["", "Calls", sid]:
                number = self._calls.leg(sid).number
                return 200, self._risk(number, lambda: self._calls.update(sid, form))
            case "GET", [""]:
                return 200, {"sid": account.sid, "type": account.type, "status": account.status}
            case "GET", ["", "IncomingPhoneNumbers"]:
                found = form.get("PhoneNumber", "") in account.line.phone_number
                page = {"page": 0, "page_size": 50, "uri": path, "next_page_uri": None}
                return 200, {"incoming_phone_numbers": [self._line()] if found else [], **page}
            case "GET", ["", "IncomingPhoneNumbers", account.line.sid]:
                return 200, self._line()
            case "POST", ["", "IncomingPhoneNumbers", account.line.sid]:
                self._update_line(form)
                return 200, self._line()
            case "GET", ["v1", "Services"]:
                return 200, _page("services", [_service(service) for service in account.services])
            case "GET", ["v1", "Services", sid, *rest]:
                for service in account.services:
                    if service.sid == sid and (part := self._part_of(service, rest)):
                        return 200, part
            case "GET", ["v1", "Tollfree", "Verifications"]:
                line = account.line
                of = {"tollfree_phone_number_sid": line.sid}
                of["tollfree_phone_number"] = line.phone_number
                records = [asdict(record) | of for record in account.toll_free_verifications]
                return 200, _page("verifications", _matching(records, form))
            case "GET", ["v1", "CustomerProfiles"]:
                records = [asdict(profile) for profile in account.customer_profiles]
                return 200, _page("results", _matching(records, form))
        raise RefusedError(20404, f"The requested resource {path} was not found", 404)

    def _part_of(self, service: MessagingService, path: list[str]) -> Json | None:
        match path:
            case []:
                return _service(service)
            case ["PhoneNumbers"]:
                senders = [self._sender(service.sid, number) for number in service.phone_numbers]
                return _page("phone_numbers", senders)
            case ["Compliance", "Usa2p"]:
                of = {"messaging_service_sid": service.sid}
                return _page(
                    "compliance", [asdict(service.campaign) | of] if service.campaign else []
                )
        return None

    def _risk(self, number: str, action: Callable[[], Json]) -> Json:
        fault = self._fault(number)
        match fault:
            case Fault.TOO_MANY_REQUESTS:
                raise RefusedError(20429, "Too Many Requests", 429)
            case Fault.SERVER_ERROR:
                raise RefusedError(20500, "Internal Server Error", 500)
            case Fault.DROP_BEFORE:
                raise ConnectionAbortedError
        answer = action()
        if fault is Fault.DROP_AFTER:
            raise ConnectionAbortedError
        return answer

    def _send(self, form: Form) -> Json:
        to, body, callback = (form.get(name, "") for name in ("To", "Body", "StatusCallback"))
        self._check_send(form)
        longest = LONGEST_QUEUE
        valid_for = seconds(form, "ValidityPeriod", default=longest, most=longest, code=21626)
        sid = self._carrier.send(to, body, callback, valid_for)
        now = timestamp(self._carrier.clock())
        return {
            "sid": sid,
            "account_sid": self._account.sid,
            "messaging_service_sid": form.get("MessagingServiceSid"),
            "api_version": API_VERSION,
            "status": "queued",
            "direction": "outbound-api",
            "from": self._account.line.phone_number,
            "to": to,
            "body": body,
            "num_segments": str(segments(body)),
            "num_media": "0",
            "error_code": None,
            "error_message": None,
            "price": None,
            "price_unit": "USD",
            "date_created": now,
            "date_updated": now,
            "date_sent": None,
            "uri": f"{self._root}/Messages/{sid}.json",
            "subresource_uris": {"media": f"{self._root}/Messages/{sid}/Media.json"},
        }

    def _check_send(self, form: Form) -> None:
        service = self._account.service
        by_service = service and form.get("MessagingServiceSid") == service.sid
        if not by_service and form.get("From") != self._account.line.phone_number:
            raise RefusedError(21606, "The 'From' number is not one of this account's.")
        if "StatusCallback" in form and not is_url(form["StatusCallback"]):
            raise RefusedError(21609, "The StatusCallback is not a valid URL.")

    def _line(self) -> Json:
        line = self._account.line
        return asdict(line) | {
            "account_sid": self._account.sid,
            "trunk_sid": line.trunk_sid or None,
            "status": "in-use",
        }

    def _update_line(self, form: Form) -> None:
        changes = {_field(name): form[name] for name in form}
        settable = vars(self._account.line).keys() - {"sid", "phone_number", "capabilities"}
        for name, value in changes.items():
            if name not in settable:
                raise RefusedError(20001, f"Unknown parameter {name}")
            if name.endswith(("_url", "_callback")) and value and not is_url(value):
                raise RefusedError(21402, f"Invalid URL for {name}: {value}")
            if name.endswith("_method") and value not in {"GET", "POST"}:
                raise RefusedError(21403, f"Invalid method for {name}: {value}")
        vars(self._account.line).update(changes)

    def _sender(self, service_sid: str, number: str) -> Json:
        line = self._account.line
        sid = line.sid if number == line.phone_number else f"PN{number.lstrip('+'):0>32}"
        return {"sid": sid, "service_sid": service_sid, "phone_number": number}


def _page(key: str, records: list[Json]) -> Json:
    return {key: records, "meta": {"key": key, "page": 0, "page_size": 50, "next_page_url": None}}


def _field(parameter: str) -> str:
    return re.sub(r"\B([A-Z])", r"_\1", parameter).lower()


def _matching(records: list[Json], form: Form) -> list[Json]:
    wanted = {_field(name): value for name, value in form.items()}
    return [
        r for r in records if all(r.get(name, value) == value for name, value in wanted.items())
    ]


def _service(service: MessagingService) -> Json:
    fields = asdict(service)
    campaign = fields.pop("campaign") or {}
    return fields | {"us_app_to_person_registered": campaign.get("campaign_status") == "VERIFIED"}
