import pytest

from wordline.sim.browser import create_app


@pytest.fixture
def client(twilio):
    return create_app(twilio, lambda number: {"phone": number, "game": None}).test_client()


def test_a_poll_gives_only_unseen_entries(client, toy):
    toy.parrot()
    client.post("/api/phones/1", json={"type": "text", "body": "hi"})
    state = client.post("/api/poll", json=[{}, {"seen": 1}]).json
    assert [(e["kind"], e["text"]) for e in state["phones"][1]["entries"]] == [
        ("received", "Got hi")
    ]
    assert state["bill"]["texts"] == {"count": 2, "dollars": pytest.approx(0.0211)}


def test_there_are_at_most_eight_phones(client):
    statuses = [client.post("/api/phones", json={}).status_code for _ in range(7)]
    assert statuses == [200] * 6 + [409]


def test_a_removed_phone_hangs_up_and_its_number_is_not_reused(client, toy, ann):
    toy.parrot()
    client.post("/api/phones/0", json={"type": "dial"})
    statuses = [client.post(f"/api/phones/{n}/remove", json={}).status_code for n in (0, 0, 1)]
    assert (statuses, ann.calls[0].ended) == ([200, 404, 409], True)
    client.post("/api/phones", json={})
    state = client.post("/api/poll", json=[]).json
    assert [phone["number"][-3:] for phone in state["phones"]] == ["102", "103"]
    assert state["bill"]["minutes"]["count"] == 1


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost.example"}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://localhost:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
)
def test_other_sites_are_refused(client, toy, headers, status):
    headers = {"Content-Type": "application/json"} | headers
    response = client.post("/api/phones/0", data='{"type": "dial"}', headers=headers)
    assert response.status_code == status
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    assert not toy.requests


@pytest.mark.parametrize(
    ("index", "body", "status"),
    [
        (0, b"{", 400),
        (0, b'{"type": "text"}', 400),
        (0, b'{"type": "text", "body": "\\ud800"}', 400),
        (0, b'{"type": "text", "body": "\xff"}', 400),
        (0, b'{"type": "press", "key": "1\\n"}', 400),
        (0, b'{"type": "say", "words": "hi"}', 409),
        (0, b'{"type": "answer"}', 409),
        (2, b'{"type": "dial"}', 404),
    ],
)
def test_bad_requests_get_a_reason(client, index, body, status):
    response = client.post(f"/api/phones/{index}", data=body, content_type="application/json")
    assert response.status_code == status
    assert response.json["error"]
