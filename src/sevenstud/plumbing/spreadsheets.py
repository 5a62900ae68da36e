"""Keeping users' text as text in a CSV file."""

import re

_VALUE = re.compile(r"\s*[=+\-@].*|[\d\s.,:/%$eE]*\d[\s%]*|true|false", re.IGNORECASE | re.DOTALL)
# A spreadsheet that splits lines at these begins a cell there, inside our quotes too.
_FORMULA_WITHIN = re.compile(r"""(?<=[;\t\r\n])(?=[\s"]*[=+\-@])""")


def as_text(name: str) -> str:
    """A leading apostrophe stops a spreadsheet from taking a name for a formula or a number."""
    return "'" * bool(_VALUE.fullmatch(name)) + _FORMULA_WITHIN.sub("'", name)
