"""The record of one number's unsent texts, and of how sending them is going."""

from msgspec import Struct

from wordline.dialog.sms.compose import Text


class Mailbox(Struct, frozen=True, omit_defaults=True):
    id: str  # The number.
    texts: tuple[Text, ...] = ()
    lease: str = ""  # Set while a send is under way.
    charged: int = 0  # The segments that the lease has counted against the day's caps.
    overdue: bool = False  # The lease has run out, and its holder has a short while to report.
    not_before: float = 0  # The end of a lease, a back-off or a hold.
    failures: int = 0
    streak: int = 0  # Texts in a row that Twilio's loop guard has counted.
    sent_at: float = 0
    turn: str = ""  # The last turn that a text asked for.
    leaves_at: float = 0  # When Twilio sends that text, at the number's pace.
    arrives_at: float = 0  # A guess, until its delivery is reported.
    reported: bool = False  # Its delivery report has come, so the next one's is expected.
    capped_at: float = 0  # When a cap stopped a text, if none has gone since.
    recapped: bool = False  # Only a recap has been sent since Twilio dropped a text.
