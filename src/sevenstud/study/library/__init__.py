"""The hand library: every hand that a player has, in a database of its own.

Hands come in through `importing` or `receiving`, become `entries`, and are stored by `adding`.
To answer a question, load the `contents`, `search` them with `filters`, and take `statistics`.
"""
