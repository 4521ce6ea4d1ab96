"""Lettering, pictures, charts and the frame of a report page."""
