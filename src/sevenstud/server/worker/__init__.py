"""Child processes for heavy work, which threads would do at the tables' expense."""
