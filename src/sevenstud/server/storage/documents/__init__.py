"""The JSON documents in the database, as docs/programmers/storage.md describes them.

Each is a struct of its own, whose fields are in the order and have the names that are on the disk.
To rename a field in the code, rename it here too, and keep the old name with `field(name=...)`.
"""

Number = int | float  # so that 30 is read back as it was written, and not as 30.0
