"""The floor: the least that a Twilio webhook on Redis can do, under the product's gunicorn."""

import redis
from flask import Flask, Response, abort, request
from twilio.request_validator import RequestValidator

from wordline.cli.web import Gunicorn
from wordline.settings import load_settings

settings = load_settings(require_account=True)
validator = RequestValidator(settings.twilio_auth_token)
store = redis.Redis.from_url(settings.redis_url)
app = Flask("floor")


@app.post("/sms")
def sms() -> Response:
    signature = request.headers.get("X-Twilio-Signature", "")
    if not validator.validate(f"{settings.public_url}/sms", request.form, signature):
        abort(403)
    store.set(f"floor:{request.form['MessageSid']}", 1, ex=60)
    return Response("<Response />", content_type="text/xml")


@app.get("/healthz")
def healthz() -> str:
    return ""


if __name__ == "__main__":
    Gunicorn(app, settings).run()
