"""Whether carriers will take the number's texts, and how many calls Twilio will take at once."""

from collections.abc import Callable, Iterator

import phonenumbers

from wordline.cli.checks.finding import Finding, fault, ok, warning
from wordline.countries import country
from wordline.telephony.account import Account, AccountError, MessagingService, Number, Review

_REGISTER = "Register it in Twilio's console, as docs/deploying.md describes."
_BLOCKED = "US carriers will block its texts. Calls are not affected."
_APPROVED = ("VERIFIED", "TWILIO_APPROVED", "twilio-approved")
_REJECTED = ("FAILED", "TWILIO_REJECTED", "twilio-rejected")


def is_toll_free(number: str) -> bool:
    """Of the North American kind, which needs a verification in place of a campaign."""
    kind = phonenumbers.number_type(phonenumbers.parse(number))
    return number.startswith("+1") and kind == phonenumbers.PhoneNumberType.TOLL_FREE


def toll_free(account: Account, number: Number) -> Iterator[Finding]:
    yield _registered("toll-free verification", lambda: account.verifications(number))


def campaign(account: Account, ours: str, service: MessagingService | None) -> Iterator[Finding]:
    if country(ours) != "US" or is_toll_free(ours):
        return
    if service:
        yield _registered("A2P 10DLC campaign", lambda: account.campaigns(service))
    else:
        yield warning(
            f"The number is in no Messaging Service, so it has no A2P 10DLC campaign. {_BLOCKED}",
            _REGISTER,
        )


def profile(account: Account) -> Iterator[Finding]:
    try:
        reviews = account.customer_profiles()
    except AccountError as error:
        yield _unknown("customer profile", error)
        return
    if any(review.status in _APPROVED for review in reviews):
        yield ok(
            "The customer profile is approved. If it is an Individual one, "
            "a new account takes only 3 calls at once."
        )
        return
    state = f"The customer profile is {reviews[0].status}" if reviews else "There is no profile"
    yield warning(
        f"{state} in Trust Hub, so an account opened since February 2026 "
        "takes only 2 calls at once.",
        "Have a Business Primary Customer Profile approved, in Twilio's console.",
    )


def _registered(what: str, ask: Callable[[], list[Review]]) -> Finding:
    try:
        reviews = ask()
    except AccountError as error:
        return _unknown(what, error)
    if not reviews:
        return fault(f"The number has no {what}. {_BLOCKED}", _REGISTER)
    if any(review.status in _APPROVED for review in reviews):
        return ok(f"The number's {what} is approved.")
    latest = min(reviews, key=lambda review: review.status in _REJECTED)
    if latest.status in _REJECTED:
        mend = "Correct it in Twilio's console, and submit it again."
    else:
        mend = "Wait for the review, and follow it in Twilio's console."
    text = f"The number's {what} is {latest.status}, and not approved. {_BLOCKED}"
    return fault(text, mend, latest.reason)


def _unknown(what: str, error: AccountError) -> Finding:
    return warning(f"The {what} couldn't be read.", "Look in Twilio's console.", str(error))
