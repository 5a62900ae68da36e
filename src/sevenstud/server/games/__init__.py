"""A hosted game as an immutable value, and the commands that change it."""
