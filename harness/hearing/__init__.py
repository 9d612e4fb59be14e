"""Recogniser transcripts, and a bench that says them on calls."""
