"""Options in, summary out: one module for each command."""
