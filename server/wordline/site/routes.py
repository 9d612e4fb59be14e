"""The site's routes. Each body is made once, on first request, and never depends on the visitor."""

from functools import cache
from pathlib import Path

from flask import Blueprint, Response, request

from wordline.settings import Settings
from wordline.site.page import render_page

STATIC = Path(__file__).parent / "static"

_LOCKED = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_PAGE_POLICY = f"{_LOCKED}; style-src 'self'; img-src 'self'"
# Browsers show a PDF as an embedded object, under the PDF's own policy.
_PDF_POLICY = f"{_LOCKED}; object-src 'self'"
_HEADERS = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def blueprint(settings: Settings) -> Blueprint:
    site = Blueprint("site", __name__)

    @cache
    def page() -> bytes:
        return render_page(settings).encode()

    @cache
    def sheet() -> bytes:
        from wordline.site.sheet import render_sheet  # reportlab is heavy, and seldom needed

        return render_sheet()

    @site.get("/")
    def home() -> Response:
        return _respond(page(), "text/html")

    @site.get("/site.css")
    def stylesheet() -> Response:
        return _respond(_static("site.css"), "text/css")

    @site.get("/icon.svg")
    def icon() -> Response:
        return _respond(_static("icon.svg"), "image/svg+xml")

    @site.get("/score-sheet.pdf")
    def score_sheet() -> Response:
        response = _respond(sheet(), "application/pdf")
        response.headers["Content-Disposition"] = 'inline; filename="axe-a-word-score-sheet.pdf"'
        response.headers["Content-Security-Policy"] = _PDF_POLICY
        return response

    @site.after_request
    def secure(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Content-Security-Policy", _PAGE_POLICY)
        if settings.public_url.startswith("https:"):
            response.headers["Strict-Transport-Security"] = "max-age=31536000"
        return response

    return site


@cache
def _static(name: str) -> bytes:
    return (STATIC / name).read_bytes()


def _respond(body: bytes, mimetype: str) -> Response:
    response = Response(body, mimetype=mimetype)
    response.cache_control.no_cache = True  # so that a changed number or policy shows at once
    response.add_etag()
    response.make_conditional(request)
    return response
