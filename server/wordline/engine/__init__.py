"""Who sits where, on which phone, and how long they have. Pure, like the games."""
