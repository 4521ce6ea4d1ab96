"""Pockets and bought hardware that several products share."""
