"""Every setting, read from the environment or `.env`."""

import re
from contextlib import suppress
from datetime import date, datetime
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import SplitResult, parse_qs, urlsplit
from zoneinfo import ZoneInfo

import phonenumbers
from platformdirs import user_data_path
from pydantic import Field, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

ACCOUNT = ("twilio_account_sid", "twilio_auth_token", "twilio_number", "public_url")
# Only the form of each, since Twilio adds names.
_SPEECH = {
    "wordline_voice": r"man|woman|alice|\w+\.[\w.-]+",
    "wordline_speech_model": r"default|[a-z0-9]+_[\w.-]+",
    "wordline_language": r"[a-z]{2,3}(-\w{2,4}){0,2}",
}
_US_TERRITORIES = frozenset({"AS", "GU", "MP", "PR", "VI"})
_FREE_TEXT = ("wordline_operator", "wordline_contact", "wordline_key_prefix")


class SettingsError(Exception):
    """A setting is missing or wrong. The message is one line and names it."""


class Settings(BaseSettings):
    """A field's name in capitals is its environment variable."""

    model_config = SettingsConfigDict(
        env_file=".env",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        str_strip_whitespace=True,
    )

    twilio_account_sid: str = ""
    twilio_auth_token: str = Field("", repr=False)
    twilio_number: str = ""
    twilio_api_base_url: str = ""
    public_url: str = ""

    host: str = "0.0.0.0"
    port: Annotated[int, Field(ge=0, le=65535)] = 8000
    web_concurrency: Annotated[int, Field(ge=1)] = 2

    redis_url: str = Field("", repr=False)
    wordline_redis_verify_tls: bool = True
    wordline_key_prefix: str = "wordline:"
    wordline_data_dir: Path = user_data_path("wordline")

    wordline_timer_seconds: Annotated[float, Field(gt=0, le=3600)] = 60
    wordline_timezone: ZoneInfo = ZoneInfo("America/New_York")
    wordline_quiet_hours: str = "20-9"
    wordline_packs_dir: Path | None = None
    wordline_overrides_file: Path | None = None

    wordline_countries: str = "US,CA"
    wordline_daily_segments: Annotated[int, Field(ge=0)] = 2000
    wordline_phone_daily_segments: Annotated[int, Field(ge=0)] = 800
    wordline_daily_call_minutes: Annotated[int, Field(ge=0)] = 1500
    wordline_phone_daily_call_minutes: Annotated[int, Field(ge=0)] = 360
    wordline_daily_listens: Annotated[int, Field(ge=0)] = 2000
    wordline_call_minutes: Annotated[int, Field(ge=1)] = 120
    wordline_call_listens: Annotated[int, Field(ge=1)] = 1000
    wordline_segments_per_second: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None

    wordline_voice: str = "Polly.Joanna-Neural"
    wordline_speech_model: str = "experimental_conversations"
    wordline_language: str = "en-US"
    wordline_encoder: str = "Xenova/all-MiniLM-L6-v2"
    wordline_log_transcripts: bool = False

    wordline_operator: str = ""
    wordline_contact: str = ""

    @cached_property
    def countries(self) -> frozenset[str]:
        named = frozenset(self.wordline_countries.split(","))
        return named | _US_TERRITORIES if "US" in named else named

    @cached_property
    def quiet_span(self) -> tuple[int, ...]:
        """The hours at which quiet begins and ends, or nothing if it is off."""
        hours = self.wordline_quiet_hours
        return () if hours == "off" else tuple(map(int, hours.split("-")))

    @cached_property
    def quiet_hours(self) -> frozenset[int]:
        """The hours of the day, from 0 to 23, in which nobody is rung."""
        if not self.quiet_span:
            return frozenset()
        start, end = self.quiet_span
        return frozenset((start + hour) % 24 for hour in range((end - start) % 24 or 24))

    def day(self, now: float) -> date:
        return datetime.fromtimestamp(now, self.wordline_timezone).date()

    @field_validator("*", mode="before")
    @classmethod
    def _unquoted(cls, value: object, info: ValidationInfo) -> object:
        in_quotes = isinstance(value, str) and re.fullmatch(r"""(["']).*\1""", value.strip())
        if in_quotes and info.field_name not in _FREE_TEXT:
            raise ValueError("it is in quotes, which `docker run --env-file` keeps: remove them")
        return value

    @field_validator("wordline_quiet_hours")
    @classmethod
    def _quiet_hours(cls, value: str) -> str:
        value = value.lower().replace(" ", "")
        hours = re.fullmatch(r"([01]?\d|2[0-4])-([01]?\d|2[0-4])", value)
        if value != "off" and (not hours or int(hours[1]) == int(hours[2])):
            raise ValueError("it must be two different hours from 0 to 24, such as 20-9, or off")
        return value

    @field_validator("twilio_account_sid")
    @classmethod
    def _account_sid(cls, value: str) -> str:
        if value and not re.fullmatch(r"AC\w{32}", value):
            raise ValueError("it must be AC and 32 more characters, as in Twilio's console")
        return value

    @field_validator("twilio_number")
    @classmethod
    def _number(cls, value: str) -> str:
        if value and not re.fullmatch(r"\+[1-9]\d{6,14}", value):
            raise ValueError("it must be a plus sign and digits, such as +12025550100")
        return value

    @field_validator("public_url", "twilio_api_base_url")
    @classmethod
    def _origin(cls, value: str) -> str:
        url = _split(value := value.rstrip("/"))
        web = url.scheme in ("http", "https") and url.hostname
        if value and (not web or url.path or url.query or url.fragment or url.username):
            raise ValueError("it must be an origin with no path, such as https://example.com")
        return value

    @field_validator("public_url")
    @classmethod
    def _callback_host(cls, value: str) -> str:
        if "_" in value:
            raise ValueError("Twilio refuses to send delivery reports to a host with an underscore")
        return value

    @field_validator("redis_url")
    @classmethod
    def _redis_url(cls, value: str) -> str:
        if value and _split(value).scheme not in ("redis", "rediss", "unix"):
            raise ValueError("it must start with redis://, rediss:// or unix://")
        if parse_qs(_split(value).query).get("protocol", ["2"]) != ["2"]:
            raise ValueError("Wordline speaks protocol 2: remove the protocol option")
        return value

    @field_validator(*_SPEECH)
    @classmethod
    def _speech(cls, value: str, info: ValidationInfo) -> str:
        if not re.fullmatch(_SPEECH[str(info.field_name)], value):
            example = cls.model_fields[str(info.field_name)].default
            raise ValueError(f"it must be one of Twilio's names, such as {example}")
        return value

    @field_validator("wordline_countries")
    @classmethod
    def _countries(cls, value: str) -> str:
        codes = value.upper().replace(",", " ").split()
        if not codes or not phonenumbers.SUPPORTED_REGIONS.issuperset(codes):
            raise ValueError("it must be two-letter country codes, such as US,CA,GB")
        return ",".join(codes)


def _split(url: str) -> SplitResult:
    with suppress(ValueError):  # Its message would quote the URL, and so perhaps a password.
        parts = urlsplit(url)
        if parts.port != 0:
            return parts
    raise ValueError("its host or port can't be read (percent-encode any symbols in a password)")


def load_settings(*, require_account: bool = False, **overrides: Any) -> Settings:
    """Read the settings, or raise `SettingsError`."""
    try:
        settings = Settings(**overrides)
    except ValidationError as error:
        faults = (
            f"{str(fault['loc'][0]).upper()} is wrong: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()
        )
        raise SettingsError("; ".join(faults)) from None
    except (OSError, UnicodeError) as error:
        raise SettingsError(f".env can't be read: {error}") from None
    missing = [name.upper() for name in ACCOUNT if not getattr(settings, name)]
    if require_account and missing:
        raise SettingsError(f"{', '.join(missing)} must be set, in the environment or in .env")
    return settings
