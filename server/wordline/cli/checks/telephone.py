"""The Twilio account, its number, and whether texts and calls to it would arrive here."""

from collections.abc import Iterator

from wordline.cli.checks import registration
from wordline.cli.checks.finding import Finding, fault, ok, skipped, warning
from wordline.settings import Settings
from wordline.telephony.account import Account, AccountError, MessagingService, Number, webhooks

_CONNECT = "Run `wordline connect`."
_TRAFFIC = {"sms": "texts", "voice": "calls"}
_OVERRIDES = {
    "sms_application_sid": ("A TwiML App", "texts", "Messaging"),
    "voice_application_sid": ("A TwiML App", "calls", "Voice"),
    "trunk_sid": ("A SIP trunk", "calls", "Voice"),
}


def twilio(settings: Settings) -> Iterator[Finding]:
    account = Account(settings)
    if settings.twilio_api_base_url:
        yield skipped("Twilio itself is not asked: TWILIO_API_BASE_URL answers in its place.")
    try:
        yield from _standing(account)
        if not settings.twilio_number:
            yield skipped("The number can't be checked until TWILIO_NUMBER is mended.")
            return
        number = account.number()
    except AccountError as error:
        yield failure(error)
        return
    yield ok(f"The credentials work, and {settings.twilio_number} is the account's.")
    for kind in number.lacks:
        yield fault(f"The number can't take {_TRAFFIC[kind]}.", "Buy one with SMS and voice.")
    if settings.public_url:
        yield from _webhooks(number, settings)
    else:
        yield skipped("The webhooks can't be checked until PUBLIC_URL is mended.")
    yield from number_overrides(number)
    yield from registration.profile(account)
    if registration.is_toll_free(settings.twilio_number):
        yield from registration.toll_free(account, number)
    try:
        service = account.messaging_service()
    except AccountError as error:
        yield unknown_service(error)
        return
    yield from service_override(service, settings)
    yield from registration.campaign(account, settings.twilio_number, service)


def failure(error: AccountError) -> Finding:
    return fault(str(error), error.mend, error.detail)


def number_overrides(number: Number) -> Iterator[Finding]:
    for field, (what, traffic, section) in _OVERRIDES.items():
        if sid := number.fields[field]:
            yield fault(
                f"{what} ({sid}) takes the number's {traffic}, and overrides its webhook.",
                f"In Twilio's console, set the number's {section} Configuration to Webhook.",
            )


def service_override(service: MessagingService | None, settings: Settings) -> Iterator[Finding]:
    if service and not service.defers and _address(service.url) != f"{settings.public_url}/sms":
        yield fault(
            f'The Messaging Service "{service.name}" takes the number\'s texts, '
            "and overrides its webhook.",
            "In Twilio's console, set the service's Integration to defer to the sender's webhook.",
        )


def unknown_service(error: AccountError) -> Finding:
    return warning(
        "The account's Messaging Services couldn't be read.",
        "If the number is in one, see in Twilio's console that it defers to the sender's webhook.",
        str(error),
    )


def _standing(account: Account) -> Iterator[Finding]:
    try:
        standing = account.standing()
    except AccountError as error:
        if error.status is None:
            raise
        # If the credentials are the cause, asking for the number will say so.
        yield skipped(f"Whether this is a trial account is not known (HTTP {error.status}).")
        return
    if standing.status != "active":
        yield fault(f"The account is {standing.status}.", "See Billing in Twilio's console.")
    if standing.trial:
        yield fault(
            "This is a trial account: it can't send the game's texts, "
            "and takes only short calls from verified numbers.",
            "Upgrade it in Twilio's console.",
        )


def _webhooks(number: Number, settings: Settings) -> Iterator[Finding]:
    wanted = webhooks(settings.public_url)
    wrong = [field for field, value in wanted.items() if number.fields[field] != value]
    for kind, traffic in _TRAFFIC.items():
        url, method = f"{kind}_url", f"{kind}_method"
        if _address(number.fields[url]) != _address(wanted[url]):
            wrong.remove(url)
            yield fault(
                f"The number's {traffic} don't go to {_address(wanted[url])}.",
                _CONNECT,
                f"{url} is {number.fields[url] or 'not set'}",
            )
        elif number.fields[method] == "GET":
            wrong.remove(method)
            yield fault(f"The number's {traffic} come by GET, not POST.", _CONNECT)
        else:
            yield ok(f"Its webhook for {traffic} is {_address(wanted[url])}.")
    if wrong:
        yield warning(
            f"Fallbacks, retries or the status callback are out of step: {', '.join(wrong)}.",
            _CONNECT,
        )
    else:
        yield ok("Its fallbacks, retries and status callback are set.")


def _address(url: str) -> str:
    """A webhook without its retry policy."""
    return url.partition("#")[0]
