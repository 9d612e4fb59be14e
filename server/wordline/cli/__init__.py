"""The `wordline` command."""
