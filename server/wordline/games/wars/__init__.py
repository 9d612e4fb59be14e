"""Wordie Wars: answer questions, win Letter Cards, go out with a word."""
