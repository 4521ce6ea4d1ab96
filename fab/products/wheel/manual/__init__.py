"""The assembly manual's pictures, and the shopping list."""
