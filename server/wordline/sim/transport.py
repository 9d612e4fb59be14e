"""The two ways a webhook reaches the server: over a socket, or straight into its WSGI app."""

from collections.abc import Callable, Mapping
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit
from wsgiref.types import WSGIApplication

from werkzeug.test import Client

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
        client = Client(app, use_cookies=False)
        with client.post(path, data=urlencode(form), headers={**_FORM, **headers}) as response:
            body = response.get_data().decode(errors="replace")
            return Reply(response.status_code, response.content_type or "", body)

    return deliver
