import threading

import pytest
from flask import Flask
from werkzeug.serving import make_server

from wordline.settings import Settings
from wordline.site import blueprint


@pytest.fixture
def origin():
    settings = Settings.model_construct(
        twilio_number="+12025550100", wordline_contact=f"{'long' * 15}@example.com"
    )
    app = Flask(__name__)
    app.register_blueprint(blueprint(settings))
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.port}/"
    server.shutdown()
    server.server_close()


def test_the_page_fits_a_small_phone_in_light_and_dark_and_loads_only_its_own_files(origin, page):
    requested, complaints, backgrounds = [], [], set()
    page.set_viewport_size({"width": 320, "height": 640})
    page.on("request", lambda request: requested.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.goto(origin)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.get_by_role("link", name="Call to play").is_visible()
    assert len(backgrounds) == 2
    assert all(url.startswith(origin) for url in requested)
    assert complaints == []
