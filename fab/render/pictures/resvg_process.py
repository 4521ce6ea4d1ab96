"""A program that draws the SVG on its input as a PNG on its output.

Its arguments are the folder of the fonts, and then the fonts.
A small SVG can ask for any amount of time and memory, and only a process can be stopped.
"""

import sys

import resvg_py

_FONT = "Fira Sans"
_MOST_MEMORY = 2 * 2**30


def main() -> None:
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_AS)[1] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    folder, *fonts = sys.argv[1:]
    try:
        png = resvg_py.svg_to_bytes(
            svg_string=sys.stdin.buffer.read().decode(),
            dpi=96,
            languages=["en"],
            resources_dir=folder,
            skip_system_fonts=True,
            font_files=fonts,
            font_family=_FONT,
            serif_family=_FONT,
            sans_serif_family=_FONT,
            cursive_family=_FONT,
            fantasy_family=_FONT,
            monospace_family=_FONT,
        )
    except ValueError:
        return  # no output means that resvg could not read it
    sys.stdout.buffer.write(bytes(png))


if __name__ == "__main__":
    main()
