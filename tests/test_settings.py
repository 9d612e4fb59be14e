import pytest

from wordline.settings import SettingsError, load_settings


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("TWILIO_AUTH_TOKEN", '"s3cret"', "in quotes"),
        ("TWILIO_NUMBER", "'+12025550100'", "in quotes"),
        ("WORDLINE_DATA_DIR", '"/data"', "in quotes"),
        ("REDIS_URL", "redis://:s3cret@store?protocol=3", "protocol"),
        ("PUBLIC_URL", "https://word_line.example", "underscore"),
        ("WORDLINE_QUIET_HOURS", "8pm-9am", "20-9"),
        ("WORDLINE_QUIET_HOURS", "9-9", "different"),
        ("WORDLINE_SEGMENTS_PER_SECOND", "0", "greater than 0"),
        ("WORDLINE_SEGMENTS_PER_SECOND", "inf", "finite"),
    ],
)
def test_what_would_fail_later_is_named_at_the_start(monkeypatch, name, value, cause):
    monkeypatch.setenv(name, value)
    with pytest.raises(SettingsError, match=f"^{name} is wrong: .*{cause}") as raised:
        load_settings(_env_file=None)
    assert "s3cret" not in str(raised.value)


@pytest.mark.parametrize(
    ("value", "hours"),
    [("22-2", {22, 23, 0, 1}), ("1 - 3", {1, 2}), ("0-24", set(range(24))), ("OFF", set())],
)
def test_quiet_hours(value, hours):
    assert load_settings(_env_file=None, wordline_quiet_hours=value).quiet_hours == hours


@pytest.mark.parametrize(("countries", "answered"), [("US", True), ("CA", False)])
@pytest.mark.parametrize("number", ["+17872345678", "+16713001234"])
def test_the_territories_count_as_the_us(make_rig, countries, number, answered):
    assert (
        bool(make_rig(wordline_countries=countries).player("Ana", number).text("MENU")) is answered
    )
