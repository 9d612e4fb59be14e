"""The part of Twilio's REST API that Wordline uses, from a parsed request to its JSON reply."""

import base64
import re
from collections.abc import Callable
from dataclasses import asdict
from email.utils import formatdate
from enum import Enum, auto
from typing import Any
from urllib.parse import urlsplit

from wordline.segments import segments
from wordline.sim.account import API_VERSION
from wordline.sim.carrier import Carrier, RefusedError

Json = dict[str, Any]
Form = dict[str, str]


class Fault(Enum):
    """A way for one send to go wrong."""

    TOO_MANY_REQUESTS = auto()  # HTTP 429
    SERVER_ERROR = auto()  # HTTP 500
    DROP_BEFORE = auto()  # No reply, and no text.
    DROP_AFTER = auto()  # No reply, but the text arrives.


class RestApi:
    def __init__(self, carrier: Carrier, fault: Callable[[str], Fault | None]) -> None:
        self._carrier = carrier
        self._account = carrier.webhooks.account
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
                return 201, self._send(form)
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
                return 200, _page("services", [asdict(service) for service in account.services])
            case "GET", ["v1", "Services", sid, *rest]:
                for service in account.services:
                    if service.sid == sid and not rest:
                        return 200, asdict(service)
                    if service.sid == sid and rest == ["PhoneNumbers"]:
                        senders = [self._sender(sid, number) for number in service.phone_numbers]
                        return 200, _page("phone_numbers", senders)
        raise RefusedError(20404, f"The requested resource {path} was not found", 404)

    def _send(self, form: Form) -> Json:
        to, body, callback = (form.get(name, "") for name in ("To", "Body", "StatusCallback"))
        fault = self._fault(to)
        match fault:
            case Fault.TOO_MANY_REQUESTS:
                raise RefusedError(20429, "Too Many Requests", 429)
            case Fault.SERVER_ERROR:
                raise RefusedError(20500, "Internal Server Error", 500)
            case Fault.DROP_BEFORE:
                raise ConnectionAbortedError
        self._check_send(form)
        sid = self._carrier.send(to, body, callback)
        if fault is Fault.DROP_AFTER:
            raise ConnectionAbortedError
        now = formatdate(self._carrier.clock(), usegmt=True).replace("GMT", "+0000")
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
        if "StatusCallback" in form and not _is_url(form["StatusCallback"]):
            raise RefusedError(21609, "The StatusCallback is not a valid URL.")
        validity = form.get("ValidityPeriod", "36000")
        if not (re.fullmatch("[0-9]{1,5}", validity) and 1 <= int(validity) <= 36000):
            raise RefusedError(21626, "ValidityPeriod must be from 1 to 36000 seconds.")

    def _line(self) -> Json:
        line = self._account.line
        return asdict(line) | {
            "account_sid": self._account.sid,
            "trunk_sid": line.trunk_sid or None,
            "status": "in-use",
        }

    def _update_line(self, form: Form) -> None:
        changes = {re.sub(r"\B([A-Z])", r"_\1", name).lower(): form[name] for name in form}
        settable = vars(self._account.line).keys() - {"sid", "phone_number", "capabilities"}
        for name, value in changes.items():
            if name not in settable:
                raise RefusedError(20001, f"Unknown parameter {name}")
            if name.endswith(("_url", "_callback")) and value and not _is_url(value):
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


def _is_url(text: str) -> bool:
    try:
        url = urlsplit(text)
    except ValueError:
        return False
    return url.scheme in {"http", "https"} and bool(url.hostname)
