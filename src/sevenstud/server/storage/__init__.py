"""The database, and the formats of what is in it."""
