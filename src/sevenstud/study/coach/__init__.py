"""The coach: what each move is worth, by the pro's play. docs/players/coach.md gives the method."""
