"""A program's side of a table: it joins by the link, and a bot plays its seat."""
