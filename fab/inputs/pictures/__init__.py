"""Reads users' pictures: bitmaps as upright sRGB pixels, and SVGs made safe to draw."""
