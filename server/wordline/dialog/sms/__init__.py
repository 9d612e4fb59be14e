"""A text: what came in, and how what goes out is fitted into segments."""
