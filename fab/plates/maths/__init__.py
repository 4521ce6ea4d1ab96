"""The exact maths of dice that beat one another, and the pages that show it."""
