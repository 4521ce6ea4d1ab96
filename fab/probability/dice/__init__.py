"""Exact contests between dice."""
