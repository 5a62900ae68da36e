"""Moves as numbers and views as arrays, for the environments, the batch and the pro."""
