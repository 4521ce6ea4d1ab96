"""A product's command, which gathers its options, builds, saves and prints a summary."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fab.cli.ask import ask_question
from fab.cli.style import TerminalStyle, quote_word
from fab.core.errors import InputError
from fab.core.language import ENGLISH, use_language
from fab.core.progress import Progress, silent
from fab.core.wording import _
from fab.inputs.files import CLASS_LIST_SUFFIXES
from fab.products import messages
from fab.products.product import Product

if TYPE_CHECKING:
    from pydantic.fields import FieldInfo

    from fab.core.result import Result
    from fab.inputs.config.loading import Override
    from fab.inputs.config.spec import Option

FILE = click.Path(path_type=Path, readable=False)

# The help lists a product's own options before those of the workshop.
_SHARED = ("material", "machine", "bed", "format", "font")
_NEGATIVE = re.compile(r"-\d")


def show_examples(*commands: str) -> str:
    """Return an epilog that click leaves unwrapped."""
    return "\b\nExamples:\n" + "\n".join(f"  {command}" for command in commands)


def show_warnings(result: Result, style: TerminalStyle) -> None:
    for warning in result.problems:
        click.echo(_("warning: {message}", message=warning.with_place(style)), err=True)


class ProductCommand(click.Command):
    """A command made from a product's spec, which loads late so that `fab --help` is quick."""

    def __init__(self, product: Product) -> None:
        epilog = show_examples(*product.commands)
        super().__init__(product.name, callback=self._run, help=product.about, epilog=epilog)
        self.product = product

    @cached_property
    def _options(self) -> dict[str, Option]:
        return {key: option for key, option, _ in self.product.spec.options()}

    @cached_property
    def style(self) -> TerminalStyle:
        return TerminalStyle(self._options)

    @cached_property
    def _bare_key(self) -> str | None:
        """The key that the command's bare words set, if it has one."""
        return next((key for key, o in self._options.items() if not o.flag.startswith("-")), None)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        if not self.params:
            usage = "[CONFIG.yaml]"
            if self._bare_key:
                words = self._options[self._bare_key]
                usage += f" [{words.flag}]" + "..." * words.repeats
            flagged = [d for d in self.product.spec.options() if d[0] != self._bare_key]
            flagged.sort(key=lambda declared: declared[0].partition(".")[0] in _SHARED)
            out = "Where to write. Default: a folder in output/, named for the config."
            self.params = [
                click.Argument(["words"], nargs=-1, metavar=usage),
                *(_click_option(*declared) for declared in flagged),
                click.Option(["--out"], type=FILE, metavar="DIR", help=out),
            ]
        return super().get_params(ctx)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A space in front keeps click from taking a die such as `-1,2,3` for an option."""
        valued = {"--out", *(option.flag for option in self._options.values() if option.metavar)}
        shielded = [
            " " + word
            if self._bare_key and _NEGATIVE.match(word) and before not in valued
            else word
            for before, word in zip(["", *args], args, strict=False)
        ]
        return super().parse_args(ctx, shielded)

    def _run(self, /, words: tuple[str, ...], out: Path | None, **values: Any) -> None:
        from fab.core.output import USUAL_FOLDER, require_usable_folder
        from fab.inputs.config.language_key import find_language

        # A config's own language is known only once that has been read.
        with _speaking(find_language(values.get(_parameter("language")) or "") or ENGLISH):
            config, overrides = self._config_and_overrides(words, values)
            require_usable_folder(out or Path(USUAL_FOLDER))
            result = self._build(config, overrides)
        with _speaking(result.data["settings"].get("language", ENGLISH)):
            self._show_result(result, result.save(out))

    def _config_and_overrides(
        self, words: tuple[str, ...], values: dict[str, Any]
    ) -> tuple[Path | None, dict[str, Override]]:
        config, bare = self._config_and_rest(words)
        given = {key: values.get(_parameter(key), bare) for key in self._options}
        is_table = config is not None and config.suffix.lower() in CLASS_LIST_SUFFIXES
        if is_table and "names" in given and not given["names"]:
            config, given["names"] = None, config
        return config, {
            key: _override(key, self._options[key], value)
            for key, value in given.items()
            if value not in (None, False, ())
        }

    def _show_result(self, result: Result, folder: Path) -> None:
        from fab.core.output import USUAL_FOLDER

        show_warnings(result, self.style)
        # A summary names files as they are in the usual folder.
        usual = re.compile(re.escape(f"{USUAL_FOLDER}/{result.name}/") + r"(\S+)")
        summary = "\n".join(result.summary)
        click.echo(usual.sub(lambda file: quote_word((folder / file[1]).as_posix()), summary))
        wrote = _(
            "Wrote {count} files to {folder}. Start with {page}",
            count=len(result.files),
            folder=folder,
            page=folder / "report.html",
        )
        click.echo(f"\n{wrote}")

    def _build(self, config: Path | None, overrides: dict[str, Override]) -> Result:
        """Build, and do so again with the answer to each question that comes up."""
        while True:
            try:
                with _progress_bar() as progress:
                    return self.product.build(config, list(overrides.values()), progress)
            except InputError as error:
                for setting in ask_question(error, self.style):
                    key = setting.key.replace("-", "_")
                    overrides[key] = _override(key, self._options[key], setting.value)

    def _config_and_rest(self, words: tuple[str, ...]) -> tuple[Path | None, Any]:
        """Return the config, if it comes first, and the value that the other bare words give."""
        option = self._options.get(self._bare_key or "")
        config = None
        if words:
            named_as_config = words[0].lower().endswith((".yaml", ".yml"))
            if named_as_config or not (option and option.claims(words[0])):
                config, words = Path(words[0]), words[1:]
        rolls = self._options.get("rolls")
        if config and rolls and config.suffix.lower() in (".csv", ".xlsx", ".xls", ".ods"):
            raise InputError(messages.TABLE_AS_CONFIG(option=rolls.flag), file=config)
        if option and option.repeats:
            return config, words
        if extra := words[1:] if option else words:
            raise click.UsageError(f"Got unexpected extra argument ({' '.join(extra)})")
        return config, Path(words[0]) if words else None


def _parameter(key: str) -> str:
    return "key_" + key.replace(".", "__")


def _click_option(key: str, option: Option, declared: FieldInfo) -> click.Option:
    names, help = [option.flag, _parameter(key)], declared.description or ""
    if not option.metavar:
        help += " This option says no." * (option.sets == "no")
        return click.Option(names, is_flag=True, help=help)
    if declared.default and isinstance(declared.default, str | int | float):
        help += f" Default: {declared.default}."
    help += " Repeat it for more." * option.repeats
    kind = FILE if option.metavar == "FILE" else str
    return click.Option(
        names, type=kind, metavar=option.metavar, multiple=option.repeats, help=help
    )


def _override(key: str, option: Option, value: Any) -> Override:
    from fab.inputs.config.loading import Override

    value = option.sets if value is True else list(value) if isinstance(value, tuple) else value
    return Override(option.flag, key, value, () if option.spares(value) else option.clears)


@contextmanager
def _speaking(language: str) -> Iterator[None]:
    """Use this language, also for any error that has none of its own."""
    try:
        with use_language(language):
            yield
    except InputError as error:
        raise InputError.of(p.in_language(p.language or language) for p in error.problems) from None


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        row = bar.add_task(_("Working"), total=None)
        yield lambda task, done: bar.update(row, description=task, total=1, completed=done)
