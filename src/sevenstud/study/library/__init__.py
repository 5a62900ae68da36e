"""The hand library: every hand that a player has, in a database of its own."""
