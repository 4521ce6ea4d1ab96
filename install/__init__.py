"""The ways to get fab running: the set-up of a checkout, and the folders that need none."""
