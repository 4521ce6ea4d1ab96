"""Line, point and bar charts as inline SVG. Importing matplotlib would double a wheel's run."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from markupsafe import Markup
from numpy.typing import ArrayLike

from fab.core.formats import localise
from fab.geometry.arrays import Floats
from fab.render.colours import GREY, INK, PALETTE
from fab.render.figure import element, svg

_FONT = 13
_LEFT, _RIGHT, _BELOW = 66, 18, 46
_LEGEND_ROW = 19
# Shares of the font's size: room for a letter of any name, and for an average one of a title.
_NAME_LETTER, _TITLE_LETTER = 0.56, 0.53


@dataclass(frozen=True)
class Series:
    """Points to plot. A `name` puts it in the legend; `low` and `high` draw error bars."""

    x: ArrayLike
    y: ArrayLike
    name: str = ""
    style: Literal["line", "dashed", "points", "bars"] = "line"
    colour: str | None = None
    low: ArrayLike | None = None
    high: ArrayLike | None = None


@dataclass(frozen=True)
class Axis:
    """`names` label the positions 0, 1, 2 and so on. Values past `limits` are held at them."""

    title: str = ""
    percent: bool = False
    log: bool = False
    whole: bool = False
    limits: tuple[float, float] | None = None
    names: Sequence[str] = ()


class _Scale:
    def __init__(self, axis: Axis, values: Floats, start: float, end: float) -> None:
        self.axis, self.start, self.end = axis, start, end
        low, high = self._warp(axis.limits or (values.min(), values.max()))
        pad = 0 if axis.limits else 0.04 * (high - low)
        pad = pad if high > low else 0.1 * abs(high) or 1
        self.low = low if low == 0 and not axis.log else low - pad
        self.high = high + pad

    def _warp(self, values: ArrayLike) -> Floats:
        numbers = np.asarray(values, dtype=float)
        return np.log10(np.maximum(numbers, 1e-12)) if self.axis.log else numbers

    def __call__(self, values: ArrayLike) -> Floats:
        share = np.clip((self._warp(values) - self.low) / (self.high - self.low), 0, 1)
        return np.asarray(self.start + share * (self.end - self.start))

    def ticks(self) -> Iterator[tuple[float, str]]:
        if self.axis.names:
            yield from ((float(self(at)), name) for at, name in enumerate(self.axis.names))
            return
        rough = (self.high - self.low) / max(2, abs(self.end - self.start) / 75)
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * n for n in (1, 2, 5, 10) if power * n >= 0.7 * rough)
        step = max(step, 1) if self.axis.log or self.axis.whole else step
        for index in range(math.ceil(self.low / step), math.floor(self.high / step + 1e-9) + 1):
            value = 10.0 ** (index * step) if self.axis.log else index * step
            number = f"{value * 100 if self.axis.percent else value:,.10g}"
            yield float(self(value)), localise(number + "%" * self.axis.percent)


def chart(
    series: Sequence[Series], x: Axis, y: Axis, label: str, width: int = 640, height: int = 320
) -> Markup:
    """Draw the series on shared axes. Several series of bars stand side by side."""
    colours = [each.colour or PALETTE[i % len(PALETTE)] for i, each in enumerate(series)]
    marks, top = _legend(series, colours, width)
    bars = [index for index, each in enumerate(series) if each.style == "bars"]
    xs = _concatenate([each.x for each in series])
    ys = _concatenate([values for each in series for values in (each.y, each.low, each.high)])
    pitch = 0.0
    if bars:
        gaps = np.diff(np.unique(_concatenate([series[index].x for index in bars])))
        pitch = float(gaps.min()) if len(gaps) else 1.0
        ys = ys if y.log else np.append(ys, 0)
    if bars or x.names:
        xs = np.append(xs, (xs.min() - (pitch or 1) / 2, xs.max() + (pitch or 1) / 2))
    across = _Scale(x, xs, _LEFT, width - _RIGHT)
    up = _Scale(y, ys, top + height - _BELOW, top)
    marks += _frame(across, up)
    bar_width = 0.84 * pitch * (across.end - across.start) / (across.high - across.low)
    bar_width /= max(1, len(bars))
    for index, (each, colour) in enumerate(zip(series, colours, strict=True)):
        shift = (bars.index(index) - (len(bars) - 1) / 2) * bar_width if index in bars else 0
        marks += _marks(each, colour, across(each.x) + shift, up, bar_width)
    return svg(marks, (0, 0, width, top + height), label, width=width, font_size=_FONT, fill=INK)


def _concatenate(arrays: Sequence[ArrayLike | None]) -> Floats:
    return np.concatenate([np.ravel(np.asarray(a, dtype=float)) for a in arrays if a is not None])


def _legend(series: Sequence[Series], colours: list[str], width: int) -> tuple[list[Markup], int]:
    marks, x, y = [], float(_LEFT), 0
    longest = max(48, int((width - _LEFT - 20) / (_NAME_LETTER * _FONT)))
    for each, colour in zip(series, colours, strict=True):
        if not each.name:
            continue
        name = each.name if len(each.name) <= longest else each.name[: longest - 1] + "…"
        room = 34 + _NAME_LETTER * _FONT * len(name)
        if not y or x + room > width:
            x, y = _LEFT, y + _LEGEND_ROW
        if each.style in ("line", "dashed"):
            marks.append(_line(f"M{x:.1f} {y - 9}h15", colour, each.style == "dashed"))
        else:
            marks.append(element("rect", x=x + 4, y=y - 15, width=11, height=11, fill=colour))
        marks.append(element("text", name, x=x + 20, y=y - 5))
        x += room
    return marks, y + 10


def _line(path: str, colour: str, dashed: bool = False, width: float = 2) -> Markup:
    dashes = "5 4" if dashed else None
    return element(
        "path", d=path, fill="none", stroke=colour, stroke_width=width, stroke_dasharray=dashes
    )


def _frame(across: _Scale, up: _Scale) -> list[Markup]:
    marks = [_line(f"M{across.start} {up.start}H{across.end}", GREY, width=1)]
    for y, name in up.ticks():
        marks.append(_line(f"M{across.start} {y:.1f}H{across.end}", "#e6e8eb", width=1))
        marks.append(element("text", name, x=across.start - 6, y=y + 4, text_anchor="end"))
    for x, name in across.ticks():
        marks.append(_line(f"M{x:.1f} {up.start}v4", GREY, width=1))
        marks.append(element("text", name, x=x, y=up.start + 18, text_anchor="middle"))
    x, y = (across.start + across.end) / 2, (up.start + up.end) / 2
    width, height = 2 * (across.end + _RIGHT - x), 2 * min(y, up.start + _BELOW - y)
    marks.append(_title(across.axis.title, width, x=x, y=up.start + 38))
    marks.append(_title(up.axis.title, height, transform=f"translate(13 {y:g}) rotate(-90)"))
    return marks


def _title(text: str, room: float, **place: object) -> Markup:
    """Write an axis's title, smaller if the picture's edge would cut it off."""
    fitting = room / (_TITLE_LETTER * max(1, len(text)))
    size = fitting if fitting < _FONT else None
    return element("text", text, **place, text_anchor="middle", font_size=size)


def _marks(series: Series, colour: str, xs: Floats, up: _Scale, bar_width: float) -> list[Markup]:
    points = list(zip(xs.tolist(), up(series.y).tolist(), strict=True))
    if series.style == "bars":
        path = "".join(f"M{x:.1f} {float(up(0)):.1f}V{y:.1f}" for x, y in points)
        marks = [_line(path, colour, width=0.94 * bar_width)]
    elif series.style == "points":
        marks = [element("circle", cx=x, cy=y, r=3.2, fill=colour) for x, y in points]
    else:
        path = "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points)
        marks = [_line(path, colour, series.style == "dashed")]
    if series.low is not None and series.high is not None:
        ends = zip(xs, up(series.low), up(series.high), strict=True)
        path = "".join(f"M{x - 3:.1f} {a:.1f}h6h-3V{b:.1f}h-3h6" for x, a, b in ends)
        marks.append(_line(path, INK if series.style == "bars" else colour, width=1.2))
    return marks
