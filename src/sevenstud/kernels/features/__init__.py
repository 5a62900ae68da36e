"""What the pro is told about a decision. A change to any of it needs new weights."""
