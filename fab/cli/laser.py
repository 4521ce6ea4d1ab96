"""The options that every laser-cut product takes."""

from fab.cli.common import F, setting

_OPTIONS = (
    setting("--bed", "bed", "WxH", "The usable bed, such as 495x279 or '24 x 12 in'."),
    setting("--material", "material", "FILE", "A YAML file that describes the stock."),
    setting("--thickness", "material.thickness", "LENGTH", "The stock's measured thickness."),
    setting("--kerf", "material.kerf", "LENGTH", "The width that the beam burns away."),
    setting("--format", "format", "LIST", "Any of svg,dxf,pdf."),
    setting("--font", "font", "FILE", "A .ttf or .otf file for the lettering."),
)


def laser_options(command: F) -> F:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
