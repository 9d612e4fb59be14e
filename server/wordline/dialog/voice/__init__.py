"""A call: what the caller meant, how sure we are, and what to say and listen for next."""
