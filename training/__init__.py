"""How the pro's weights are made. docs/training.md gives the recipe."""
