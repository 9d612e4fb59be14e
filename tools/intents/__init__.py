"""Fits the sentence classifier. See prompts/intents/README.md."""
