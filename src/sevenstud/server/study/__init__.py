"""The work behind the review, practice and odds pages, and behind hints."""
