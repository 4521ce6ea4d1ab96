"""Readers for users' files: configs, tables, tallies, meshes and pictures."""
