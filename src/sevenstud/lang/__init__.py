"""The catalogues: each sentence of the page and of the coach, in each language."""
