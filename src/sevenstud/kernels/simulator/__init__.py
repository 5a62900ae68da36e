"""The one second copy of the rules, for speed. `tests/batch` plays it against `Hand`.

Comments cite the rulings of docs/players/rules.md by number.
"""
