"""The page can text as any of its phones, so only this machine's own tab may use it."""

import re

import flask

_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "microphone=(self), camera=(), geolocation=()",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def keep_local(app: flask.Flask) -> None:
    app.before_request(_refuse_strangers)
    app.after_request(_add_headers)


def _refuse_strangers() -> None:
    request = flask.request
    # Checking the name defeats DNS rebinding.
    if not _LOOPBACK.fullmatch(request.host):
        flask.abort(403, "The browser phones answer only at localhost.")
    if request.method != "POST":
        return
    if request.origin not in (None, f"{request.scheme}://{request.host}"):
        flask.abort(403, "Another site can't use these phones.")
    # A foreign page can't send this type without a preflight, which is never granted.
    if not request.is_json:
        flask.abort(415, "Send application/json.")


def _add_headers(response: flask.Response) -> flask.Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
