"""Who sits where, on which phone, and how long they have, for any game. No I/O."""
