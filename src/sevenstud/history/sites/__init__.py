"""The text that poker sites write."""
