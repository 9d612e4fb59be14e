"""The text that makes up for one that Twilio dropped."""

from msgspec.structs import replace

from wordline.dialog import narration, whereabouts
from wordline.dialog.context import InputContext
from wordline.dialog.prompts import say
from wordline.dialog.sms import compose, delivery
from wordline.dialog.sms.compose import Text


def text(context: InputContext) -> Text | None:
    """Where the phone's game stands, unless it has stopped playing by text."""
    if context.line.voice or context.line.away or not context.phone.greeted:
        return None
    lost = say("general.text_lost")
    if context.table is None:
        return replace(compose.compose(context.now, [lost, say("general.menu")]), recap=True)
    view = context.view
    news, heading = [lost, *narration.recap(view)], whereabouts.heading(view)
    recap = compose.compose(context.now, news, narration.prompt(view), heading=heading)
    return delivery.tracked(replace(recap, recap=True), view)
