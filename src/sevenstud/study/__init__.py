"""Statistics and reviews of recorded hands."""
