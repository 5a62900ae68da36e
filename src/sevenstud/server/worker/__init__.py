"""A second process, which does heavy work so that it never slows a table."""
