"""Text as outlines: fonts, writing systems and lettering."""
