"""What the Twilio Console would show: the account, its number, services and registrations."""

import secrets
from dataclasses import dataclass, field

API_VERSION = "2010-04-01"


def new_sid(prefix: str) -> str:
    return prefix + secrets.token_hex(16)


@dataclass
class Line:
    """The account's number, under the REST API's own field names."""

    phone_number: str
    sid: str = field(default_factory=lambda: new_sid("PN"))
    friendly_name: str = ""
    sms_url: str = ""
    sms_method: str = "POST"
    sms_fallback_url: str = ""
    sms_fallback_method: str = "POST"
    sms_application_sid: str = ""
    voice_url: str = ""
    voice_method: str = "POST"
    voice_fallback_url: str = ""
    voice_fallback_method: str = "POST"
    voice_application_sid: str = ""
    trunk_sid: str = ""
    status_callback: str = ""
    status_callback_method: str = "POST"
    capabilities: dict[str, bool] = field(
        default_factory=lambda: {"voice": True, "sms": True, "mms": True, "fax": False}
    )


@dataclass
class Campaign:
    """An A2P 10DLC registration."""

    campaign_status: str = "VERIFIED"  # Or PENDING, IN_PROGRESS, FAILED.
    us_app_to_person_usecase: str = "MIXED"
    errors: list[dict[str, object]] = field(default_factory=list)
    sid: str = field(default_factory=lambda: new_sid("QE"))


@dataclass
class TollFreeVerification:
    """Of the account's number."""

    status: str = "TWILIO_APPROVED"  # Or PENDING_REVIEW, IN_REVIEW, TWILIO_REJECTED.
    rejection_reason: str | None = None
    error_code: int | None = None
    sid: str = field(default_factory=lambda: new_sid("HH"))


@dataclass
class CustomerProfile:
    """Trust Hub's record of who runs the account. Only its policy says of which kind it is."""

    status: str = "twilio-approved"  # Or draft, pending-review, in-review, twilio-rejected.
    friendly_name: str = "Primary Customer Profile"
    policy_sid: str = field(default_factory=lambda: new_sid("RN"))
    sid: str = field(default_factory=lambda: new_sid("BU"))


@dataclass
class MessagingService:
    friendly_name: str
    phone_numbers: list[str] = field(default_factory=list)
    inbound_request_url: str = ""
    fallback_url: str = ""
    use_inbound_webhook_on_number: bool = False
    campaign: Campaign | None = None
    sid: str = field(default_factory=lambda: new_sid("MG"))


@dataclass
class Account:
    sid: str
    auth_token: str = field(repr=False)
    line: Line
    type: str = "Full"
    status: str = "active"
    services: list[MessagingService] = field(default_factory=list)
    toll_free_verifications: list[TollFreeVerification] = field(default_factory=list)
    customer_profiles: list[CustomerProfile] = field(default_factory=list)
    calls_at_once: int | None = None  # In and out together. One more is refused with 10004.
    voice_prefixes: tuple[str, ...] = ("+",)  # Geo permissions. Other numbers get 21215.

    @property
    def service(self) -> MessagingService | None:
        """The service that the number belongs to."""
        return next((s for s in self.services if self.line.phone_number in s.phone_numbers), None)

    def sms_urls(self) -> tuple[str, str]:
        """Where an incoming text goes, and its fallback, once overrides are applied."""
        if (service := self.service) and not service.use_inbound_webhook_on_number:
            return service.inbound_request_url, service.fallback_url
        if self.line.sms_application_sid:
            return "", ""
        return self.line.sms_url, self.line.sms_fallback_url

    def voice_urls(self) -> tuple[str, str]:
        """Where an incoming call goes, and its fallback, once overrides are applied."""
        if self.line.voice_application_sid or self.line.trunk_sid:
            return "", ""
        return self.line.voice_url, self.line.voice_fallback_url
