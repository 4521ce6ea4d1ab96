"""The road that every product takes: config, spec, model, result.

A product's folder holds `spec.py`, and `build.py` with `design` and `export`. Both load only when
they are used, so that listing the products costs nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from fab.core.errors import InputError
from fab.core.progress import Progress, forward_only, silent, stages
from fab.products import messages

if TYPE_CHECKING:
    from fab.core.result import Result
    from fab.inputs.config.loading import Origin, Override
    from fab.inputs.config.spec import Spec
    from fab.inputs.config.values import Config
    from fab.products.model import Model

# pyproject.toml leaves these out where they have no wheels.
_OPTIONAL_LIBRARIES = {
    "cadquery": messages.NO_CAD_LIBRARY,
    "llvmlite": messages.NO_COMPILER_LIBRARY,
    "numba": messages.NO_COMPILER_LIBRARY,
}


@dataclass(frozen=True)
class Product:
    """One thing that fab makes.

    name: of its command, and of its folder.
    spec_name: the class in its `spec.py`.
    about: a line that says what it does, then perhaps a paragraph.
    commands: examples for its help.
    example: the config in `configs/` to use when none is given, unless an option sets one of the
        keys in `example_unless`.
    borrows: another product whose configs serve this one too, less the keys that it alone takes.
    design_share: roughly how much of a build's time `design` takes.
    """

    name: str
    spec_name: str
    about: str
    commands: tuple[str, ...]
    example: str | None = None
    example_unless: tuple[str, ...] = ()
    borrows: str | None = None
    design_share: float = 0.1

    @property
    def spec(self) -> type[Spec]:
        found: type[Spec] = getattr(import_module(f"fab.products.{self.name}.spec"), self.spec_name)
        return found

    def read(
        self, config: Config | None = None, overrides: Sequence[Override] = ()
    ) -> tuple[Spec, Origin]:
        """The checked settings, and where each came from."""
        from fab.inputs.config.loading import load
        from fab.inputs.files import examples

        replaced = any(override.key in self.example_unless for override in overrides)
        if config is None and self.example and not replaced:
            # Its encoding is known, which spares a first run the wait for chardet.
            example = examples() / "configs" / self.example
            return load(self.spec, example, overrides, self._borrowed_keys, "utf-8")
        return load(self.spec, config, overrides, self._borrowed_keys)

    def design(self, spec: Spec, progress: Progress = silent) -> Model:
        """The quick step: enough for a preview, with no sheets, solids or pages."""
        model: Model = import_module(f"fab.products.{self.name}.build").design(spec, progress)
        return model

    def export(self, model: Model, progress: Progress = silent) -> Result:
        """The slow step: every file, in memory."""
        result: Result = import_module(f"fab.products.{self.name}.build").export(model, progress)
        return result

    def build(
        self,
        config: Config | None = None,
        overrides: Sequence[Override] = (),
        progress: Progress = silent,
    ) -> Result:
        """The whole road, to a result that is named for the config."""
        from fab.core.result import renamed
        from fab.products.output_folder import folder_name

        progress("Reading", 0)
        spec, origin = self.read(config, overrides)
        result = self.make(spec, origin, progress)
        # The built-in example is no config of the user's.
        given = origin if config is not None else replace(origin, config=None)
        return renamed(result, folder_name(result.name, spec, given))

    def make(
        self,
        spec: Spec,
        origin: Origin,
        progress: Progress = silent,
        designed: Callable[[Model], None] = lambda model: None,
    ) -> Result:
        """The road from what `read` gave. `designed` sees the model before the files are made.

        A fault that is found on the way is traced to the line that caused it.
        """
        from fab.core.result import signed

        progress = forward_only(progress)
        designing, exporting = stages(progress, self.design_share, 1 - self.design_share)
        try:
            designing("Designing", 0)
            model = self.design(spec, designing)
            designed(model)
            exporting("Making the files", 0)
            result = self.export(model, exporting)
        except InputError as error:
            raise InputError.of(map(origin.locate, error.problems)) from None
        except ModuleNotFoundError as error:
            library = str(error.name).partition(".")[0]
            if library not in _OPTIONAL_LIBRARIES:
                raise
            missing = _OPTIONAL_LIBRARIES[library](library=library)
            raise InputError(missing.then(messages.USE_OLDER_PYTHON())) from None
        result = signed(result, self.name, spec.as_recorded(), origin.warnings)
        progress("Done", 1)
        inputs = (source.absolute() for source in origin.inputs if isinstance(source, Path))
        return replace(result, _inputs=tuple(inputs))

    def _borrowed_keys(self) -> Collection[str]:
        from fab.products import PRODUCTS

        return PRODUCTS[self.borrows].spec.model_fields if self.borrows else ()
