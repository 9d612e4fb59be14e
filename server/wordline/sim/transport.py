"""The two ways a webhook reaches the server: over a socket, or straight into its WSGI app."""

from collections.abc import Callable, Mapping
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote, urlencode, urlsplit
from wsgiref.types import WSGIApplication
from wsgiref.util import setup_testing_defaults

from werkzeug.test import run_wsgi_app

READ_SECONDS = 15
_FORM = {"Content-Type": "application/x-www-form-urlencoded; charset=UTF-8"}


class Reply(NamedTuple):
    status: int
    content_type: str
    body: str

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def media_type(self) -> str:
        return self.content_type.partition(";")[0].strip().lower()


# Takes the path with its query, the form and the headers. Raises TimeoutError when the request
# went out and no reply came, and any other OSError when no connection was made.
Deliver = Callable[[str, Mapping[str, str], Mapping[str, str]], Reply]


def over_http(origin: str) -> Deliver:
    """Post to a running server, directly: proxy variables play no part."""
    address = urlsplit(origin)
    if address.scheme != "http" or not address.netloc:
        raise ValueError(f"Expected an origin like http://127.0.0.1:8000, not {origin!r}")

    def deliver(path: str, form: Mapping[str, str], headers: Mapping[str, str]) -> Reply:
        with closing(HTTPConnection(address.netloc, timeout=READ_SECONDS)) as connection:
            try:
                connection.connect()
            except OSError as error:
                raise ConnectionError(f"Can't connect to {origin}: {error}") from error
            try:
                connection.request("POST", path, urlencode(form).encode(), {**_FORM, **headers})
                response = connection.getresponse()
                body = response.read().decode(errors="replace")
            except (OSError, HTTPException) as error:
                raise TimeoutError(f"No reply from {origin}: {error}") from error
            return Reply(response.status, response.getheader("Content-Type", ""), body)

    return deliver


def over_wsgi(app: WSGIApplication) -> Deliver:
    """Call the app in this process and thread."""

    def deliver(path: str, form: Mapping[str, str], headers: Mapping[str, str]) -> Reply:
        # Werkzeug's test client would take longer over the request than the app does.
        route, _, query = path.partition("?")
        posted = urlencode(form).encode()
        environ = {
            "REQUEST_METHOD": "POST",
            "SCRIPT_NAME": "",
            "PATH_INFO": unquote(route, "latin-1"),
            "QUERY_STRING": query,
            "CONTENT_TYPE": _FORM["Content-Type"],
            "CONTENT_LENGTH": str(len(posted)),
            "wsgi.input": BytesIO(posted),
            **{f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()},
        }
        setup_testing_defaults(environ)
        chunks, status, sent = run_wsgi_app(app, environ, buffered=True)
        body = b"".join(chunks).decode(errors="replace")
        return Reply(int(status[:3]), sent.get("Content-Type", ""), body)

    return deliver
