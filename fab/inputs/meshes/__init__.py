"""Readers for users' 3D models."""
