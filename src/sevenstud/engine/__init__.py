"""The rules. Comments cite the rulings of docs/players/rules.md by number.

The private parts of a hand are never changed once built. They are not frozen dataclasses only
because those take four times as long to build.
"""
