"""Sheets as SVG that any laser program reads: paths and circles in mm, and nothing else."""

import io

import svgwrite

from fab.core.geometry import Floats
from fab.laser.machines import Profile
from fab.laser.sheet import Circle, Sheet


def svg_bytes(sheet: Sheet, profile: Profile) -> bytes:
    width, height = (round(side, 3) for side in sheet.size)
    svg = svgwrite.Drawing(
        size=(f"{width:g}mm", f"{height:g}mm"), viewBox=f"0 0 {width:g} {height:g}", debug=False
    )

    def path(points: Floats, closed: bool = True) -> str:
        numbers = (points * (1, -1) + (0, height)).ravel().tolist()
        pattern = "M%.3f,%.3f" + " L%.3f,%.3f" * (len(points) - 1)
        return pattern % tuple(numbers) + (" Z" if closed else "")

    def stroke(colour: str) -> dict[str, str]:
        return {"fill": "none", "stroke": colour, "stroke-width": f"{profile.line_width:g}"}

    # Each shape carries its own colours: not every importer lets it inherit them.
    groups = {name: svg.g(id=name) for name in ("engrave", "score", "cut")}
    fill = {"fill": profile.engrave, "fill-rule": "evenodd", "stroke": "none"}
    for rings in sheet.drawing.fills:
        groups["engrave"].add(svg.path(" ".join(map(path, rings)), **fill))
    for line in sheet.drawing.scores:
        closed = bool((line[0] == line[-1]).all())
        data = path(line[:-1] if closed else line, closed)
        groups["score"].add(svg.path(data, **stroke(profile.score)))
    cut = stroke(profile.cut)
    for loop in sheet.drawing.cuts:
        if isinstance(loop, Circle):
            centre = round(loop.centre[0], 3), round(height - loop.centre[1], 3)
            groups["cut"].add(svg.circle(centre, round(loop.radius, 4), **cut))
        else:
            groups["cut"].add(svg.path(path(loop), **cut))
    # svgwrite starts every drawing with an empty <defs>.
    svg.elements = [group for group in groups.values() if group.elements]
    text = io.StringIO()
    svg.write(text)
    return text.getvalue().replace("><", ">\n<").encode() + b"\n"
