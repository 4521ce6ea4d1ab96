"""Readers for users' 3D models.

`formats` reads a file's triangles, and `repair` makes closed surfaces of them. On top of those,
`convex` takes a blank die, whose faces are to be numbered, and `dice` takes any finished dice:
`shells` splits the surfaces, `grouping` says which make a die, and `solid` joins those.
"""
