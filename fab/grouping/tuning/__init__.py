"""Moves a die's corners until its sides have their shares on every surface."""
