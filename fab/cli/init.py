"""The command `fab init`, which copies the examples."""

import os
from pathlib import Path

import click

from fab.cli.product import FILE, show_examples
from fab.inputs.files import examples_folder


@click.command("init", epilog=show_examples("fab init", "fab wheel configs/chores.yaml"))
@click.option("--out", type=FILE, default=".", metavar="DIR", help="Where to copy. Default: here.")
def command(out: Path) -> None:
    """Copy the example configs and rolls here, to edit.

    A file that is already there is left as it is.
    """
    from fab.core.output import add_files, require_usable_folder

    require_usable_folder(out)
    source = examples_folder()
    paths = [path for top in ("configs", "data") for path in sorted((source / top).rglob("*.*"))]
    files = {path.relative_to(source).as_posix(): path.read_bytes() for path in paths}
    new = {name: content for name, content in files.items() if not os.path.lexists(out / name)}
    add_files(out, new)
    for name in files:
        click.echo(f"wrote {out / name}" if name in new else f"kept your {out / name}")
