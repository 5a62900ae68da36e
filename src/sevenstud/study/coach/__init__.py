"""The coach: what each move is worth, and why. `coach.py` gives the method."""
