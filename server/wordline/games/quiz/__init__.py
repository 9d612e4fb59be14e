"""Quiz: the same questions for every phone, and a point for each right answer."""
