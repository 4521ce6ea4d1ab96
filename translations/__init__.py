"""Keeps the catalogues in fab/locale/ in step with the code. `make locale` runs it."""
