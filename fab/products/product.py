"""Declares a product, and runs the steps that all share: config, spec, model, result.

A product's folder holds `spec.py`, `build.py` with `design` and `export`, and `jobs.py` for the
app. Each loads only when it is used, so that listing the products costs nothing.
"""

from __future__ import annotations

import platform
import sys
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from fab.core.errors import InputError
from fab.core.language import use_language
from fab.core.progress import Progress, forward_only, silent, stages
from fab.core.wording import _
from fab.products import messages
from fab.products.examples import translate_example

if TYPE_CHECKING:
    from fab.core.result import Result
    from fab.inputs.config.language_key import LanguageKey
    from fab.inputs.config.loading import Origin, Override
    from fab.inputs.config.python_values import Config
    from fab.products.model import Model

# pyproject.toml leaves these out where they have no wheels. The bundles and the launchers leave
# out cadquery everywhere.
_OPTIONAL_LIBRARIES = {
    "cadquery": messages.NO_CAD_LIBRARY,
    "llvmlite": messages.NO_COMPILER_LIBRARY,
    "numba": messages.NO_COMPILER_LIBRARY,
}


@dataclass(frozen=True)
class Product:
    """One thing that fab makes.

    Attributes:
        name: The name of its command and of its folder.
        spec_name: The class in its `spec.py`.
        about: A line that says what it does, then perhaps a paragraph.
        commands: Examples for its help.
        example: The config in `configs/` to use when none is given.
        example_unless: Keys that, when an option sets one, leave the example out.
        example_yields: Pairs of a key and one of the example's, which gives way when an option
            sets the first.
        borrows: Another product whose configs serve this one too, less the keys that it alone
            takes.
        design_share: Roughly what share of a build's time `design` takes.
        own_keys: Keys that mark a config as written for this product. Any other product that
            runs the config adds its name to the output folder's.
        precedence: Of several products whose own keys a config has, the highest owns it, and of
            equals the first in `PRODUCTS`.
        variant_keys: An option that sets one of these makes another thing than the config
            describes, which gets an output folder of its own.
        naming_file: A key whose file, when given as an option, names the output folder.
    """

    name: str
    spec_name: str
    about: str
    commands: tuple[str, ...]
    example: str | None = None
    example_unless: tuple[str, ...] = ()
    example_yields: tuple[tuple[str, str], ...] = ()
    borrows: str | None = None
    design_share: float = 0.1
    own_keys: tuple[str, ...] = ()
    precedence: int = 0
    variant_keys: tuple[str, ...] = ()
    naming_file: str | None = None

    @property
    def spec(self) -> type[LanguageKey]:
        module = import_module(f"fab.products.{self.name}.spec")
        found: type[LanguageKey] = getattr(module, self.spec_name)
        return found

    def read(
        self, config: Config | None = None, overrides: Sequence[Override] = ()
    ) -> tuple[LanguageKey, Origin]:
        """Return the checked settings, and where each came from."""
        from fab.inputs.config.loading import load
        from fab.inputs.files import examples_folder

        replaced = any(override.key in self.example_unless for override in overrides)
        if config is None and self.example and not replaced:
            # Its encoding is known, which spares a first run the wait for chardet.
            example = examples_folder() / "configs" / self.example
            overrides = [replace(o, clears=(*o.clears, *self._yielded(o.key))) for o in overrides]
            ignored = self._borrowed_keys
            return load(self.spec, example, overrides, ignored, "utf-8", translate_example)
        return load(self.spec, config, overrides, self._borrowed_keys)

    def design(self, spec: LanguageKey, progress: Progress = silent) -> Model:
        """Run the quick step, which gives enough for a preview, and no sheets, solids or pages."""
        with use_language(spec.language):
            model: Model = import_module(f"fab.products.{self.name}.build").design(spec, progress)
        return model

    def export(self, model: Model, progress: Progress = silent) -> Result:
        """Run the slow step, which makes every file in memory, in the language in use."""
        result: Result = import_module(f"fab.products.{self.name}.build").export(model, progress)
        return result

    def build(
        self,
        config: Config | None = None,
        overrides: Sequence[Override] = (),
        progress: Progress = silent,
    ) -> Result:
        """Run every step, and name the result for the config."""
        from fab.core.result import rename_folder
        from fab.products.output_folder import folder_name

        progress(_("Reading"), 0)
        spec, origin = self.read(config, overrides)
        result = self.make(spec, origin, progress)
        # The built-in example is no config of the user's.
        given = origin if config is not None else replace(origin, config=None)
        return rename_folder(result, folder_name(result.name, spec, given))

    def make(
        self,
        spec: LanguageKey,
        origin: Origin,
        progress: Progress = silent,
        on_model: Callable[[Model], None] = lambda model: None,
    ) -> Result:
        """Design and export what `read` returned, tracing any error to the line that caused it.

        `on_model` is called with the model before the files are made. All of it happens in the
        spec's language, which its errors and warnings keep.
        """
        try:
            with use_language(spec.language):
                result = self._make(spec, origin, progress, on_model)
        except InputError as error:
            raise error.in_language(spec.language) from None
        warnings = tuple(problem.in_language(spec.language) for problem in result.problems)
        return replace(result, problems=warnings)

    def _make(
        self,
        spec: LanguageKey,
        origin: Origin,
        progress: Progress,
        on_model: Callable[[Model], None],
    ) -> Result:
        from fab.core.result import add_settings

        progress = forward_only(progress)
        designing, exporting = stages(progress, self.design_share, 1 - self.design_share)
        try:
            designing(_("Designing"), 0)
            model = self.design(spec, designing)
            on_model(model)
            exporting(_("Making the files"), 0)
            result = self.export(model, exporting)
        except InputError as error:
            raise InputError.of(map(origin.locate, error.problems)) from None
        except ModuleNotFoundError as error:
            library = str(error.name).partition(".")[0]
            if library not in _OPTIONAL_LIBRARIES:
                raise
            missing = _OPTIONAL_LIBRARIES[library](library=library)
            advice = (
                messages.USE_FULL_INSTALL if _has_wheels(library) else messages.USE_OLDER_PYTHON
            )
            raise InputError(missing.then(advice())) from None
        result = add_settings(result, self.name, spec.as_recorded(), origin.warnings)
        progress(_("Done"), 1)
        inputs = (source.absolute() for source in origin.inputs if isinstance(source, Path))
        return replace(result, _inputs=tuple(inputs))

    def _yielded(self, key: str) -> list[str]:
        return [yielded for option, yielded in self.example_yields if option == key]

    def _borrowed_keys(self) -> Collection[str]:
        from fab.products import PRODUCTS

        return PRODUCTS[self.borrows].spec.model_fields if self.borrows else ()


def _has_wheels(library: str) -> bool:
    """Return whether pyproject.toml asks for an optional library under this Python."""
    if sys.platform == "darwin" and platform.machine() == "x86_64":
        return sys.version_info < (3, 14)
    return library != "cadquery" or sys.version_info < (3, 15)
