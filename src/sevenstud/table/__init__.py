"""Players and their chips over many hands."""
