import re
import subprocess
import sys

import pytest
from flask import Flask

from wordline.settings import Settings
from wordline.site import blueprint


def client(**settings):
    app = Flask(__name__)
    app.register_blueprint(blueprint(Settings.model_construct(**settings)))
    app.add_url_rule("/elsewhere", view_func=lambda: "not the site's")
    return app.test_client()


def page(**settings):
    return " ".join(client(**settings).get("/").text.split())


@pytest.mark.parametrize(
    ("number", "shown"),
    [
        ("+12025550100", "(202) 555-0100"),
        ("+442079460000", "+44 20 7946 0000"),
        ("+9991234567", "+9991234567"),
    ],
)
def test_the_number_is_shown_with_call_and_text_links(number, shown):
    html = page(twilio_number=number)
    assert f">{shown}<" in html
    assert f'href="tel:{number}"' in html
    assert f'href="sms:{number}"' in html


def test_unset_settings_leave_no_gaps_or_dead_links():
    html = page()
    assert "run by the owner of this number." in html
    assert "ask whoever gave you the number." in html
    assert "tel:" not in html


@pytest.mark.parametrize(
    "wording",
    ["opt in", "STOP", "HELP", "frequency varies", "data rates may apply", "FORGET ME", "not sell"],
)
def test_the_page_says_what_carriers_require(wording):
    assert wording in page()


def test_every_anchor_has_a_target():
    html = page()
    anchors = set(re.findall(r'href="#([\w-]+)"', html))
    assert {"privacy", "terms"} <= anchors <= set(re.findall(r'id="([\w-]+)"', html))


def test_the_policy_follows_the_transcript_setting():
    assert "We do not log those transcripts" in page()
    logging = page(wordline_log_transcripts=True)
    assert "We log those transcripts" in logging
    assert "do not log" not in logging


def test_operator_and_contact_stay_text():
    html = page(wordline_operator="<b>A & B</b> {{ 7*7 }}", wordline_contact='https://x.test/"><i>')
    assert "&lt;b&gt;A &amp; B&lt;/b&gt; {{ 7*7 }}" in html
    assert 'href="https://x.test/&#34;&gt;&lt;i&gt;"' in html
    assert "<i>" not in html


@pytest.mark.parametrize(
    ("contact", "shown"),
    [
        ("help@example.com", '<a href="mailto:help@example.com">'),
        ("https://example.com/help", '<a href="https://example.com/help">'),
        ("12 High Street", "contact us at 12 High Street."),
        ("javascript:void(0)", "contact us at javascript:void(0)."),
    ],
)
def test_only_an_email_or_web_contact_is_a_link(contact, shown):
    assert shown in page(wordline_contact=contact)


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("/", "text/html"),
        ("/site.css", "text/css"),
        ("/icon.svg", "image/svg+xml"),
        ("/score-sheet.pdf", "application/pdf"),
    ],
)
def test_each_route_is_locked_down_and_revalidates(path, kind):
    visitor = client()
    response = visitor.get(path)
    assert (response.status_code, response.mimetype) == (200, kind)
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert response.headers["X-Content-Type-Options"] == "nosniff"
    assert response.headers["X-Frame-Options"] == "DENY"
    assert visitor.get(path, headers={"If-None-Match": response.headers["ETag"]}).status_code == 304


def test_other_routes_keep_their_own_headers():
    assert "Content-Security-Policy" not in client().get("/elsewhere").headers


def test_https_is_pinned_only_on_an_https_site():
    header = "Strict-Transport-Security"
    assert header in client(public_url="https://example.com").get("/").headers
    assert header not in client(public_url="http://localhost:8000").get("/").headers


def test_reportlab_loads_only_for_the_sheet():
    script = """
import sys, flask, wordline.cli.sheet, wordline.settings, wordline.site
app = flask.Flask("test")
app.register_blueprint(wordline.site.blueprint(wordline.settings.Settings.model_construct()))
for path in "/", "/score-sheet.pdf":
    app.test_client().get(path)
    print("reportlab" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"False", b"True"]
