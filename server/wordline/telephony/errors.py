"""The Twilio error codes that change what we do."""

OPTED_OUT = 21610
LANDLINE = frozenset({21614, 30006})
LOOP_GUARD = 14107
QUEUE_FULL = 21611
