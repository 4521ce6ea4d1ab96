"""Statistical tests of counted rolls and spins."""
