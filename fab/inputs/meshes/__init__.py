"""Readers for users' 3D models.

`formats` reads a file's triangles, and `repair` makes closed surfaces of them. On top of those,
`convex` takes a blank die, whose faces are to be numbered, and `solid` takes any finished die.
"""
