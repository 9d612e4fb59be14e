"""A stand-in for Twilio and the phones beyond it, shared by tests, terminal and browser."""

from wordline.sim.account import MessagingService
from wordline.sim.call import Call
from wordline.sim.phone import Message, Phone
from wordline.sim.prices import Tally
from wordline.sim.rest import Fault
from wordline.sim.stand_in import StandIn
from wordline.sim.transport import Deliver, Reply, over_http, over_wsgi
from wordline.sim.twiml import Gather, TwimlError
from wordline.sim.webhooks import sign

__all__ = [
    "Call",
    "Deliver",
    "Fault",
    "Gather",
    "Message",
    "MessagingService",
    "Phone",
    "Reply",
    "StandIn",
    "Tally",
    "TwimlError",
    "over_http",
    "over_wsgi",
    "sign",
]
