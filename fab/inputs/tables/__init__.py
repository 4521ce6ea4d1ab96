"""Reads spreadsheets and text files as rows, and finds the names in a class list."""
