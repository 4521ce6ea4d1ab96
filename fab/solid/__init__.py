"""Meshes, CAD solids and pictures of them."""
