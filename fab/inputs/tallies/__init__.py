"""Rolls of a die or spins of a wheel, from a table in any of the layouts that people keep."""
