"""Twilio's webhooks. Every one is signed, and none ever answers 500."""

import logging
import math
from collections.abc import Callable

from flask import Blueprint, Response, abort, request
from msgspec.structs import replace

from wordline.countries import country
from wordline.dialog.prompts import say, speak
from wordline.dialog.voice.state import Cursor, Input
from wordline.logs import log
from wordline.service import Service
from wordline.store.transaction import StoreDownError
from wordline.telephony import delivery_reports, errors, signature, twiml
from wordline.telephony.signature import Form

EMPTY_TWIML = '<?xml version="1.0" encoding="UTF-8"?><Response />'
_LONGEST_ID = 100
_LONGEST_SPEECH = 2000  # Characters: more than anyone says in Twilio's 60 seconds.
_FAULTS_ALLOWED = 2
_ENDED = {"completed", "busy", "failed", "no-answer", "canceled"}


def blueprint(service: Service) -> Blueprint:
    routes = Blueprint("twilio", __name__)
    settings = service.settings
    writer = twiml.Writer(settings)

    def signed_form() -> Form:
        return signature.signed_form(request, settings)

    @routes.post("/sms")
    def sms() -> Response:
        form = signed_form()
        sid, number = _required(form, "MessageSid"), _required(form, "From")
        if country(number) in settings.countries:
            service.text(sid, number, form.get("Body", ""), form.get("OptOutType", ""))
        else:
            log("text_ignored", phone=number, reason="not in WORDLINE_COUNTRIES")
        return _xml(EMPTY_TWIML)

    @routes.post("/sms/status")
    def sms_status() -> Response:
        form = signed_form()
        code = _integer(form.get("ErrorCode"))
        turn = request.args.get("turn", "")
        if code:
            number = _required(form, "To")
            log("text_undelivered", logging.WARNING, phone=number, code=code)
            service.undelivered(_required(form, "MessageSid"), code)
            if code == errors.OPTED_OUT or code in errors.LANDLINE:
                service.undeliverable(number, landline=code in errors.LANDLINE)
            elif code in errors.DROPPED:
                delivery_reports.dropped(service, _required(form, "MessageSid"), number, turn, code)
        elif turn and form.get("MessageStatus") == "delivered":
            delivery_reports.delivered(service, _required(form, "To"), turn)
        return Response(status=204)

    @routes.post("/voice")
    def voice() -> Response:
        form = signed_form()
        sid = _required(form, "CallSid")
        return apologise_on_error(
            lambda: service.call_began(sid, form.get("From", ""), writer.response), None
        )

    @routes.post("/voice/answered")
    def voice_answered() -> Response:
        form = signed_form()
        sid, number = _required(form, "CallSid"), _required(form, "To")
        lease = request.args.get("lease", "")
        return apologise_on_error(
            lambda: service.answered(sid, number, lease, writer.response), None
        )

    @routes.post(twiml.TURN_PATH)
    def voice_turn() -> Response:
        form = signed_form()
        sid = _required(form, "CallSid")
        try:
            cursor = twiml.cursor_from(request.args)
        except ValueError as error:
            abort(400, f"The query is not a call's cursor: {error}")
        speech = form.get("SpeechResult", "")[:_LONGEST_SPEECH].strip()
        keys = "".join(key for key in form.get("Digits", "")[:64] if key in "0123456789*")
        said = Input(
            speech, _confidence(form.get("Confidence")), keys, form.get("FinishedOnKey") == "#"
        )
        return apologise_on_error(
            lambda: service.turn(sid, _player(form), cursor, said, writer.response), cursor
        )

    @routes.post("/voice/fallback")
    def voice_fallback() -> Response:
        form = signed_form()
        log("call_fell_back", logging.WARNING, code=_integer(form.get("ErrorCode")))
        return give_up()

    @routes.post("/voice/status")
    def voice_status() -> Response:
        form = signed_form()
        status, lease = form.get("CallStatus"), request.args.get("lease")
        if status in _ENDED and lease:
            number, code = _required(form, "To"), _integer(form.get("ErrorCode"))
            if status == "failed":
                log("ring_failed", logging.WARNING, phone=number, code=code, outcome=status)
            elif status != "completed":
                log("ring_unanswered", phone=number, outcome=status)
            service.ring_ended(number, lease, billed=status == "completed")
        if status in _ENDED:
            service.call_ended(_required(form, "CallSid"), _integer(form.get("CallDuration")))
        return Response(status=204)

    def give_up() -> Response:
        return _xml(writer.apology(speak([say("general.fault"), say("call.try_later")]), None))

    def apologise_on_error(respond: Callable[[], str], cursor: Cursor | None) -> Response:
        """On any fault a caller hears an apology, and mid-call we try to carry on."""
        try:
            return _xml(respond())
        except Exception as error:
            log(
                "call_failed",
                logging.ERROR,
                trace=not isinstance(error, StoreDownError),
                cause=str(error),
            )
        if cursor is None or cursor.faults >= _FAULTS_ALLOWED:
            return give_up()
        return _xml(
            writer.apology(speak([say("general.fault")]), replace(cursor, faults=cursor.faults + 1))
        )

    return routes


def _xml(body: str) -> Response:
    return Response(body, content_type="text/xml; charset=utf-8")


def _player(form: Form) -> str:
    return form.get("To" if form.get("Direction") == "outbound-api" else "From", "")


def _required(form: Form, name: str) -> str:
    value = form.get(name, "")
    if not 0 < len(value) <= _LONGEST_ID:
        abort(400, f"The {name} field is missing or too long.")
    return value


def _integer(value: str | None) -> int | None:
    return int(value) if value and value.isascii() and value.isdigit() and len(value) < 7 else None


def _confidence(value: str | None) -> float | None:
    try:
        confidence = float(value or "")
    except ValueError:
        return None
    return confidence if math.isfinite(confidence) else None
