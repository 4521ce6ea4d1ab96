"""Reads a class list into names and weights, and asks wherever it could be read in two ways.

Warnings go into the files that fab writes, so they quote only names that are on the wheel and
headings that any list may have. The summary and errors are only shown, and may quote any cell.
"""
