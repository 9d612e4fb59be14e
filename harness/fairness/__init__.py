"""Right answers to the cards, written without sight of the keys, and whether they count."""
