"""Axe-a-Word: make words until the consonants run out."""
