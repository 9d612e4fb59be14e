"""The steps of the dictionary build."""
