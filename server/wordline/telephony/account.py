"""The Twilio account and its number: where their webhooks point, and where they should."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from twilio.base.exceptions import TwilioException
from urllib3.exceptions import HTTPError

from wordline.settings import Settings
from wordline.telephony import rest
from wordline.telephony.twiml import RETRIES

_SEARCH_SECONDS = 8  # Finding a number's Messaging Service takes a request for each service.
_OVERRIDES = ("sms_application_sid", "voice_application_sid", "trunk_sid")


class AccountError(Exception):
    """Twilio couldn't be asked, or said no. `detail` is in the words of whoever failed."""

    def __init__(
        self, problem: str, mend: str, detail: str = "", status: int | None = None
    ) -> None:
        super().__init__(problem)
        self.mend, self.detail, self.status = mend, detail, status


class Standing(NamedTuple):
    trial: bool
    status: str


class Number(NamedTuple):
    sid: str
    fields: Mapping[str, str]  # Webhooks and overrides, by the REST API's names. Empty if unset.
    lacks: tuple[str, ...]  # Of `sms` and `voice`.


class MessagingService(NamedTuple):
    sid: str
    name: str
    url: str
    defers: bool  # To the number's own webhook.


class Review(NamedTuple):
    """How a registration stands, in Twilio's words."""

    status: str
    reason: str = ""  # Why it was rejected.


def webhooks(public_url: str) -> dict[str, str]:
    """What the number's fields should hold."""
    return {
        "sms_url": f"{public_url}/sms{RETRIES}",
        "sms_method": "POST",
        # Receipts make a second delivery harmless, so a text's fallback is another try.
        "sms_fallback_url": f"{public_url}/sms{RETRIES}",
        "sms_fallback_method": "POST",
        "voice_url": f"{public_url}/voice{RETRIES}",
        "voice_method": "POST",
        "voice_fallback_url": f"{public_url}/voice/fallback{RETRIES}",
        "voice_fallback_method": "POST",
        "status_callback": f"{public_url}/voice/status{RETRIES}",
        "status_callback_method": "POST",
    }


class Account:
    """Every method raises `AccountError` on a failure."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._client = rest.client(settings)

    def standing(self) -> Standing:
        with self._asking():
            account = self._client.api.v2010.accounts(self._settings.twilio_account_sid).fetch()
        return Standing(account.type == "Trial", account.status or "active")

    def number(self) -> Number:
        wanted = self._settings.twilio_number
        with self._asking():
            # Twilio's filter also matches part of a number.
            for found in self._client.incoming_phone_numbers.list(phone_number=wanted, limit=50):
                if found.phone_number == wanted:
                    return _number(found)
        raise AccountError(
            f"TWILIO_NUMBER {wanted} is not one of this account's numbers.",
            "Copy it from Active Numbers in Twilio's console. "
            "If a subaccount holds it, use that subaccount's SID and token.",
        )

    def update(self, number: Number, fields: Mapping[str, str]) -> None:
        with self._asking():
            reply = _number(self._client.incoming_phone_numbers(number.sid).update(**fields))
        # A field that the reply leaves out proves nothing either way.
        if unkept := [name for name in fields if reply.fields[name] not in (fields[name], "")]:
            raise AccountError(
                f"Twilio took the change, but didn't keep {', '.join(unkept)}.",
                "Try again, or set the webhooks in Twilio's console.",
            )

    def messaging_service(self) -> MessagingService | None:
        """The service that the number belongs to. It can belong to one at most."""
        services = self._client.messaging.v1.services
        give_up = time.monotonic() + _SEARCH_SECONDS
        with self._asking():
            for service in services.stream():
                if time.monotonic() > give_up:
                    raise AccountError("There are too many to search.", "Look in Twilio's console.")
                senders = services(service.sid).phone_numbers.stream()
                if any(sender.phone_number == self._settings.twilio_number for sender in senders):
                    return MessagingService(
                        service.sid,
                        service.friendly_name or service.sid,
                        service.inbound_request_url or "",
                        bool(service.use_inbound_webhook_on_number),
                    )
        return None

    def campaigns(self, service: MessagingService) -> list[Review]:
        with self._asking():
            found = self._client.messaging.v1.services(service.sid).us_app_to_person.list(limit=50)
            return [Review(str(it.campaign_status), str(it.errors or "")) for it in found]

    def verifications(self, number: Number) -> list[Review]:
        """Of a toll-free number."""
        verifications = self._client.messaging.v1.tollfree_verifications
        with self._asking():
            found = verifications.list(tollfree_phone_number_sid=number.sid, limit=50)
            return [Review(str(it.status), str(it.rejection_reason or "")) for it in found]

    def customer_profiles(self) -> list[Review]:
        with self._asking():
            found = self._client.trusthub.v1.customer_profiles.list(limit=50)
            return [Review(str(it.status)) for it in found]

    @contextmanager
    def _asking(self) -> Iterator[None]:
        stand_in = self._settings.twilio_api_base_url
        route = "TWILIO_API_BASE_URL" if stand_in else "this machine's network and proxy"
        try:
            yield
        except (HTTPError, OSError) as error:
            raise AccountError(
                "Twilio's API can't be reached.",
                f"Check {route}, then try again.",
                type(error).__name__,
            ) from None
        except TwilioException as error:
            raise _refusal(error, route) from None
        except UnicodeEncodeError:
            raise AccountError(
                "TWILIO_ACCOUNT_SID or TWILIO_AUTH_TOKEN has a stray character.",
                "Copy both from Twilio's console again.",
            ) from None
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            # The SDK parses a reply without checking its shape.
            raise AccountError(
                "The reply is not one that Twilio's API gives.", f"Check {route}.", repr(error)
            ) from None


def _number(instance: object) -> Number:
    names = ("sid", *webhooks(""), *_OVERRIDES)
    fields = {name: str(getattr(instance, name, None) or "") for name in names}
    able = getattr(instance, "capabilities", None) or {}
    lacks = tuple(kind for kind in ("sms", "voice") if not able.get(kind, True))
    return Number(fields.pop("sid"), fields, lacks)


def _refusal(error: Exception, route: str) -> AccountError:
    # A failed list carries the response itself, and any other failure its parsed fields.
    response = error.args[-1] if error.args else None
    status = getattr(error, "status", None) or getattr(response, "status_code", None)
    detail = getattr(error, "msg", None) or getattr(response, "text", None) or str(error)
    if status in (401, 403):
        return AccountError(
            f"Twilio refuses TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN (HTTP {status}).",
            "Copy both from Twilio's console: the live, primary auth token, "
            "not a test token or an API key. Check there that the account isn't suspended.",
            status=status,
        )
    if status == 400:
        mend = "Check that PUBLIC_URL is an address that the internet can reach."
    else:
        mend = f"Try again in a minute. If it lasts, check Twilio's status page and {route}."
    answer = f"HTTP {status}" if status else "something unreadable"
    return AccountError(f"Twilio answered with {answer}.", mend, detail, status)
