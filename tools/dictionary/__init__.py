"""The dictionary build. See docs/dictionary.md."""
