"""Talking to a person at a terminal."""
