"""Searches for the nontransitive cycle of dice whose weakest link is the strongest."""
