"""A wheel's sectors, and the exact odds of the game on it."""
