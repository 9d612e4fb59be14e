"""Everything that speaks Twilio: webhooks in, TwiML and texts out."""
