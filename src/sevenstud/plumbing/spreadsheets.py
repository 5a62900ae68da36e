"""Keeping users' text as text in a CSV file."""

import re


def as_text(name: str) -> str:
    """A leading apostrophe stops a spreadsheet from taking a name for a formula or a number."""
    is_value = re.fullmatch(r"\s*[=+\-@].*|[\d\s.,:/%$eE]*\d[\s%]*|true|false", name, re.IGNORECASE)
    return "'" + name if is_value else name
