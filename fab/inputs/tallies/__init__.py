"""Reads the rolls of dice or the spins of a wheel.

A *tally* gives a count for each result. A *log* lists the rolls one by one. `grid` parts a table
into titles, a header and columns. `tally_forms`, `log_forms` and `formulas` each say in which
layouts it could be, `tally` and `log` read a layout, and `reader` takes the only one or asks.
"""
