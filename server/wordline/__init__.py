"""Word games on one phone number, by text or by call."""
