"""The question cards: read from their files, and checked."""

from wordline.decks.deck import Deck, DeckError, Fault, built_in

__all__ = ["Deck", "DeckError", "Fault", "built_in"]
