"""Exact probabilities for dice: their totals, which beats which, and nontransitive cycles."""
