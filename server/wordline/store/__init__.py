"""Redis: how records are kept, and the one transaction that changes them."""
