"""The work behind the review and odds pages."""
