"""Exact odds of wheels and dice, and statistical tests. Nothing here draws."""
