"""The question cards and packs: read from their files, and checked."""

from wordline.decks.deck import Deck, DeckError, Fault, built_in
from wordline.decks.overrides import Overrides
from wordline.decks.overrides_loader import OverridesLoader
from wordline.decks.pack import Pack
from wordline.decks.pack_loader import PackLoader

__all__ = [
    "Deck",
    "DeckError",
    "Fault",
    "Overrides",
    "OverridesLoader",
    "Pack",
    "PackLoader",
    "built_in",
]
