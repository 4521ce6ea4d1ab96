"""Reads spreadsheets and text files as rows."""
