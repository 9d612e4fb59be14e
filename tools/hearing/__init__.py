"""Making transcripts, fitting the costs of mishearing to them, and measuring the result."""
