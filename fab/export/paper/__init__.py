"""Colour PDFs at true size, for an office printer."""
