"""How the pro's weights are made. docs/programmers/training.md gives the recipe."""
