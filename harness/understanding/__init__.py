"""Model-written everyday phrasings, and a bench that texts and says them to the whole product."""
