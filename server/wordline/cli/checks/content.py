"""What the games are played with: the dictionary, Enchant, the cards and the packs."""

import sqlite3
from collections.abc import Iterator

from wordline import decks, words
from wordline.cli.checks.finding import Finding, fault, ok, warning
from wordline.decks.pack_loader import SUFFIXES
from wordline.language import encoder
from wordline.settings import Settings

_MOST_SHOWN = 10


def dictionary(settings: Settings) -> Iterator[Finding]:
    try:
        count = sum(1 for _ in words.all_words())
    except (OSError, sqlite3.Error) as error:
        yield fault("The dictionary can't be read.", "Install Wordline again.", str(error))
    else:
        yield ok(f"The dictionary has {count:,} words.")
    if reason := words.enchant_fault():
        yield warning(
            f"{reason}. Games run without it, but with no second dictionary.",
            "On Debian or Ubuntu, run `apt-get install libenchant-2-2 hunspell-en-us`.",
        )
    else:
        yield ok("Enchant is ready as the second dictionary.")


def sentences(settings: Settings) -> Iterator[Finding]:
    if settings.wordline_encoder == encoder.OFF:
        yield ok("The sentence encoder is off, so fewer sentences are understood.")
        return
    try:
        encoder.load(settings.wordline_encoder)
    except Exception as error:  # The hub and the runtime each have errors of their own.
        yield warning(
            f"The sentence encoder can't be loaded, so fewer sentences are understood: {error}",
            "Let this machine reach huggingface.co once, or set WORDLINE_ENCODER to a copy.",
        )
    else:
        yield ok("The sentence encoder is ready.")


def questions(settings: Settings) -> Iterator[Finding]:
    try:
        yield ok(f"There are {decks.built_in().cards} question cards.")
    except decks.DeckError as error:
        yield from _listed(list(map(str, error.faults)), "Correct the file, or install again.")
    loader = decks.PackLoader(settings.wordline_packs_dir)
    yield ok(f"Packs on offer: {', '.join(loader()) or 'none'}.")
    yield from _listed(
        loader.faults(), "Correct it or take it out of WORDLINE_PACKS_DIR, which must be a folder."
    )
    for path in loader.unread():
        yield warning(
            f"{path} isn't read as a pack.",
            f"If it is one, save it in that folder itself, as {', '.join(SUFFIXES)}.",
        )


def overrides(settings: Settings) -> Iterator[Finding]:
    if settings.wordline_overrides_file is None:
        yield ok("There are none (WORDLINE_OVERRIDES_FILE).")
        return
    loader = decks.OverridesLoader(settings.wordline_overrides_file, decks.built_in())
    mend = "Correct it. Until then, a running server keeps the last good file."
    yield from _listed(list(map(str, loader.faults)), mend, "Mend these, and run this again.")
    edition, deck, accepted = loader()
    if not loader.faults:
        yield ok(
            f"Words added: {len(edition.added):,}. Words banned: {len(edition.banned):,}. "
            f"Cards withdrawn: {len(deck.withdrawn):,}. Answers accepted: {accepted:,}."
        )


def _listed(
    faults: list[str], mend: str, for_more: str = "`wordline questions check FILE` lists them all."
) -> Iterator[Finding]:
    for text in faults[:_MOST_SHOWN]:
        yield fault(text, mend)
    if rest := faults[_MOST_SHOWN:]:
        yield fault(f"And {len(rest)} more.", for_more)
