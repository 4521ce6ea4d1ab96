"""Prints the Makefile's targets, each with the comment after its `##`."""

import re
from pathlib import Path

makefile = (Path(__file__).resolve().parent.parent / "Makefile").read_text("utf-8")
print('make TARGET, with ARGS="--machine k40" and the like for further options\n')
for target, comment in re.findall(r"^([a-z-]+):.*## (.*)", makefile, re.MULTILINE):
    print(f"  {target:<12} {comment}")
