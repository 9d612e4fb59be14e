"""The Twilio error codes that change what we do."""

OPTED_OUT = 21610
LANDLINE = frozenset({21614, 30006})
LOOP_GUARD = 14107
TOO_MANY = frozenset({10004, 21611})  # Calls at once, or texts in the queue.
# The account is suspended or a trial, the country is not enabled, or our number or URL is wrong.
OPERATOR_CAN_MEND = frozenset({20005, 21212, 21408, 21606, 21608, 21609, 21659, 21660, 21661})
# Twilio took the text and then gave it up, though another may well get through.
DROPPED = frozenset({LOOP_GUARD, 30001, 30008, 30022, 30036})
