"""Colours that stay apart for colour-blind readers."""

import numpy as np
from shapely.geometry.base import BaseGeometry

from fab.geometry.arrays import Floats

INK = "#22262b"
GREY = "#8a929b"
WHITE = "#ffffff"
# How much linear red, green and blue each count to the eye.
LUMINANCE = (0.2126, 0.7152, 0.0722)

# Shapes and their colours, the lowest first.
Paint = tuple[tuple[BaseGeometry, str], ...]

# The first seven are Okabe and Ito's; the rest are from Paul Tol's muted, light and bright schemes.
PALETTE = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442"),
    *("#332288", "#bbcc33", "#882255", "#99ddff", "#117733", "#ffaabb", "#999933"),
    *("#aa4499", "#44bb99", "#ee6677", "#dddddd", "#eedd88", "#ee8866"),
)


def rgb(colour: str) -> Floats:
    """Return the red, green and blue of `#rrggbb`, from 0 to 255."""
    return np.array(list(bytes.fromhex(colour[1:])), dtype=float)


def linear_rgb(colour: str) -> Floats:
    """Return the linear sRGB channels, from 0 to 1."""
    value = rgb(colour) / 255
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def luminance(colour: str) -> float:
    """Return the relative luminance, from 0 for black to 1 for white."""
    return float(linear_rgb(colour) @ LUMINANCE)


def mix(colour: str, ground: str, strength: float) -> str:
    """Blend the colour into `ground`. A strength of 1 leaves it as it is."""
    mixed = rgb(colour) * strength + rgb(ground) * (1 - strength)
    return "#" + bytes(round(value) for value in mixed).hex()


def tint(colour: str, strength: float) -> str:
    """Mix the colour with white."""
    return mix(colour, WHITE, strength)


def text_colour_on(colour: str) -> str:
    """Choose dark or white, whichever reads better on `colour`."""
    return INK if luminance(colour) > 0.2 else WHITE
