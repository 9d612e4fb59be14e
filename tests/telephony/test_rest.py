import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from urllib3.exceptions import HTTPError

from wordline.telephony import rest


def test_a_proxy_in_the_environment_is_used_with_its_password(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as proxy, ThreadPoolExecutor(1) as thread:
        proxy.settimeout(10)
        port = proxy.getsockname()[1]
        monkeypatch.setenv("https_proxy", f"http://ann:secret@127.0.0.1:{port}")
        monkeypatch.setenv("no_proxy", "elsewhere.invalid")
        pool = rest._pool(f"https://localhost:{port}", trust_env=True)
        asking = thread.submit(pool.urlopen, "GET", "/", retries=False)
        with proxy.accept()[0] as connection:
            request = connection.recv(4096).decode()
        with pytest.raises(HTTPError):
            asking.result()
    assert request.startswith(f"CONNECT localhost:{port} ")
    assert "Proxy-Authorization: Basic YW5uOnNlY3JldA==" in request


def test_certificates_are_checked_against_any_bundle_in_the_environment(monkeypatch, tmp_path):
    (bundle := tmp_path / "bundle.pem").touch()
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(bundle))
    pool = rest._pool("https://localhost", trust_env=True)
    assert (pool.cert_reqs, pool.ca_certs) == ("CERT_REQUIRED", str(bundle))
