"""English as players text and say it: normalising, numbers, letters and fillers."""
