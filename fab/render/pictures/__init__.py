"""Turns a user's picture into pixels, and the pixels into shapes."""
