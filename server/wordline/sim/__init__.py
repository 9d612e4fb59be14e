"""A stand-in for Twilio and the phones beyond it, shared by tests, terminal and browser."""

from wordline.sim.account import Campaign, CustomerProfile, MessagingService, TollFreeVerification
from wordline.sim.call import Call
from wordline.sim.carrier import Delivery
from wordline.sim.phone import Message, Phone
from wordline.sim.refusals import RefusedError
from wordline.sim.rest import Fault
from wordline.sim.ring import Unreachable, Voicemail
from wordline.sim.stand_in import StandIn
from wordline.sim.tally import Tally
from wordline.sim.transport import Deliver, Reply, over_http, over_wsgi
from wordline.sim.twiml import TwimlError
from wordline.sim.verbs import Gather
from wordline.sim.webhooks import sign

__all__ = [
    "Call",
    "Campaign",
    "CustomerProfile",
    "Deliver",
    "Delivery",
    "Fault",
    "Gather",
    "Message",
    "MessagingService",
    "Phone",
    "RefusedError",
    "Reply",
    "StandIn",
    "Tally",
    "TollFreeVerification",
    "TwimlError",
    "Unreachable",
    "Voicemail",
    "over_http",
    "over_wsgi",
    "sign",
]
