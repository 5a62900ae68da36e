"""What poker sites write. Each site has one file, which knows its words and no rules."""
