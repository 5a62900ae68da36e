"""What stands above any one game: profiles, their codes, and clubs."""
