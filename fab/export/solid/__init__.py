"""Engraved meshes, 3MF and CAD solids."""
