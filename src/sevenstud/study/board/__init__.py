"""The analysis board: a hand as someone remembers it, and the whole strategy at each decision."""
