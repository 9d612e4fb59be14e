"""Right answers to the built-in cards, written without sight of the keys, and whether they count."""
