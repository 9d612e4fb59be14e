"""What `wordline doctor` says of the Twilio account and its number."""

import pytest

from wordline.sim.account import Campaign, CustomerProfile, MessagingService, TollFreeVerification
from wordline.sim.rest import RestApi


def test_a_wrong_token_and_an_unknown_number(doctor):
    assert "fault    Twilio refuses" in doctor("Twilio", TWILIO_AUTH_TOKEN="sesame")
    assert "a stray character" in doctor("Twilio", TWILIO_AUTH_TOKEN="sesame\u200b")
    assert "not one of this account's" in doctor("Twilio", TWILIO_NUMBER="+12025550199")


@pytest.mark.parametrize(
    ("part", "field", "value", "expected"),
    [
        ("account", "type", "Trial", "fault    This is a trial account"),
        ("account", "status", "suspended", "fault    The account is suspended"),
        ("account", "services", [], "warning  The number is in no Messaging Service"),
        (
            "account",
            "services",
            [MessagingService("Q", ["+12025550100"], campaign=Campaign())],
            "fault    The Messaging Service",
        ),
        ("line", "sms_url", "https://a:sesame@old.example", "fault    The number's texts don't"),
        ("line", "voice_url", "", "fault    The number's calls don't go to"),
        ("line", "voice_method", "GET", "fault    The number's calls come by GET"),
        ("line", "sms_url", "https://wordline.example/sms", "warning  Fallbacks, retries"),
        ("line", "status_callback", "", "out of step: status_callback."),
        ("line", "trunk_sid", "TK1", "fault    A SIP trunk (TK1)"),
        ("line", "capabilities", {"sms": False}, "fault    The number can't take texts"),
    ],
)
def test_the_account_and_its_number(doctor, rig, part, field, value, expected):
    setattr(getattr(rig.stand_in, part), field, value)
    output = doctor("Twilio")
    assert expected in output
    assert output.count("To mend") == 1


def test_an_api_with_nothing_but_numbers(doctor, rig, monkeypatch):
    answer = RestApi.answer
    monkeypatch.setattr(
        RestApi,
        "answer",
        lambda api, *request: answer(api, *request) if "Incoming" in request[1] else (404, {}),
    )
    rig.stand_in.line.capabilities = None
    assert doctor("Twilio").endswith("0 faults, 2 warnings.\n")


@pytest.mark.parametrize(
    ("campaign", "said"),
    [
        (None, "has no A2P 10DLC campaign"),
        (Campaign("IN_PROGRESS"), "Wait for the review"),
        (Campaign("FAILED", errors=[{"description": "No privacy policy"}]), "No privacy policy"),
    ],
)
def test_a_campaign_that_is_not_approved_is_a_fault(doctor, rig, campaign, said):
    rig.stand_in.account.service.campaign = campaign
    output = doctor("Twilio")
    assert said in output
    assert output.endswith("1 fault, 0 warnings.\n")


@pytest.mark.parametrize(
    ("statuses", "said"),
    [
        ([], "fault    The number has no toll-free verification"),
        (["TWILIO_REJECTED"], "submit it again"),
        (
            ["TWILIO_REJECTED", "IN_REVIEW"],
            "fault    The number's toll-free verification is IN_REV",
        ),
        (["TWILIO_REJECTED", "TWILIO_APPROVED"], "0 faults, 0 warnings"),
    ],
)
def test_a_toll_free_number_needs_its_verification(doctor, rig, statuses, said):
    rig.stand_in.line.phone_number = "+18885550100"
    rig.stand_in.account.toll_free_verifications = list(map(TollFreeVerification, statuses))
    assert said in doctor("Twilio", TWILIO_NUMBER="+18885550100")


@pytest.mark.parametrize("profiles", [[], [CustomerProfile("in-review")]])
def test_without_an_approved_profile_few_can_call(doctor, rig, profiles):
    rig.stand_in.account.customer_profiles = profiles
    output = doctor("Twilio")
    assert "only 2 calls at once" in output
    assert output.endswith("0 faults, 1 warning.\n")
