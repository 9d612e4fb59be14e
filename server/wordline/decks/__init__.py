"""The question cards and packs: read from their files, and checked."""

from wordline.decks.deck import Deck, DeckError, Fault, built_in
from wordline.decks.pack import Pack
from wordline.decks.pack_loader import PackLoader

__all__ = ["Deck", "DeckError", "Fault", "Pack", "PackLoader", "built_in"]
