"""Reads the rolls of dice or the spins of a wheel, in any of the layouts that people keep.

A *tally* gives a count for each result. A *log* lists the rolls one by one.
"""
