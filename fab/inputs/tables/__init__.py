"""Spreadsheets and text files as rows, and the class lists in them."""
