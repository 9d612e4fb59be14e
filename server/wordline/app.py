"""The web application: Twilio's webhooks, the health check and the public page."""

import logging

from flask import Flask, Response, jsonify
from werkzeug.exceptions import HTTPException

from wordline import site
from wordline.logs import log
from wordline.service import Service
from wordline.store import inspection
from wordline.store.transaction import StoreDownError
from wordline.telephony import webhooks

LARGEST_REQUEST = 64 * 1024


def create_app(service: Service) -> Flask:
    app = Flask("wordline", static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.register_blueprint(webhooks.blueprint(service))
    app.register_blueprint(site.blueprint(service.settings))

    @app.get("/healthz")
    def healthz() -> tuple[Response, int]:
        try:
            inspection.try_writing(service.store)
            backlog = inspection.backlog(service.store, service.clock())
        except StoreDownError as error:
            return jsonify(store=inspection.refusal(error) or "down"), 503
        return jsonify(store="up", **backlog._asdict()), 200

    @app.errorhandler(Exception)
    def explain(error: Exception) -> Response | HTTPException:
        if isinstance(error, HTTPException):
            return error
        log(
            "request_failed",
            logging.ERROR,
            trace=not isinstance(error, StoreDownError),
            cause=str(error),
        )
        # Never plain text: Twilio would send that on to the player.
        return Response(webhooks.EMPTY_TWIML, 503, {"Retry-After": "1"}, content_type="text/xml")

    return app
