"""The key `for`, which names the report of a wheel that is built, and the keys that it settles."""

import json
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import ValidationInfo, create_model, model_validator

from fab.core.errors import InvalidValueError
from fab.core.formats import number
from fab.core.sources import Source, Upload
from fab.core.units import mm
from fab.inputs.config.fields import input_file
from fab.inputs.config.spec import Option, Spec, key, normalise_key
from fab.inputs.files import bare_name, resolve_file
from fab.products.wheel import messages
from fab.products.wheel.face.built_wheel import BuiltWheel, read_built_wheel

# Lengths that differ by less than this, in mm, are one length in two units.
_SAME_LENGTH = 0.06

_FOR = key(
    None,
    "The wheel's report",
    "The `report.json` of a wheel that you have built, to make only a new face for it. The face "
    "takes its size, pegs, cap and lip from there.",
    Option("--for", "FILE"),
)

if TYPE_CHECKING:
    _ForKey = Spec
else:
    # A class statement cannot declare it, since `for` is a word of Python's.
    _ForKey = create_model(
        "_ForKey", __base__=Spec, **{"for": (Annotated[Source | None, input_file], _FOR)}
    )


class BuiltWheelKey(_ForKey):
    """The part of a wheel's spec that names a built wheel."""

    @property
    def wheel_report(self) -> Source | None:
        """The file that `for` names."""
        file: Source | None = getattr(self, "for")
        return file

    @cached_property
    def built(self) -> BuiltWheel | None:
        """The wheel that the face is for, if `for` names one."""
        return read_built_wheel(self.wheel_report) if self.wheel_report else None

    @model_validator(mode="before")
    @classmethod
    def _fill_in_from_report(cls, data: Any, info: ValidationInfo) -> Any:
        """Give the keys that the built wheel settles its values, where they are left out."""
        file = _find(data, "for")
        if isinstance(file, str) and file.isprintable():
            try:
                file = resolve_file(file, (info.context or {}).get("folder", Path()))
            except InvalidValueError:
                return data  # the key's own check names this fault
        if not isinstance(file, Source):
            return data
        built = read_built_wheel(file)
        settled: dict[str, Any] = {"diameter": built.diameter, "only": ["face"]}
        if built.has_even_pegs:
            settled["pegs"] = {"count": len(built.pegs)}
        if built.lip:
            settled["face"] = "paper"
        return _with_defaults(data, settled)

    @model_validator(mode="after")
    def _check_as_built(self: Any) -> Any:
        """Refuse a key of the whole spec that says other than the report does."""
        if not (built := self.built):
            return self
        given = self.model_fields_set | {f"pegs.{name}" for name in self.pegs.model_fields_set}
        bearing = " x ".join(number(size, "g") for size in built.bearing)
        for name, agrees, value in (
            ("diameter", _same(self.diameter, built.diameter), mm(built.diameter)),
            ("pegs.count", self.pegs.count in (None, len(built.pegs)), str(len(built.pegs))),
            ("pegs.diameter", _same(self.pegs.diameter, built.peg), mm(built.peg)),
            ("bearing", all(map(_same, self.bearing.sizes, built.bearing)), f"{bearing} mm"),
            ("mount", self.mount == built.mount, built.mount),
        ):
            if name in given and not agrees:
                raise InvalidValueError(messages.NOT_AS_BUILT(built=value), name)
        return self

    def stored_keys(self) -> dict[str, Any]:
        """Return the keys to store. The report is cut down, as it may name another class."""
        if not (self.built and self.wheel_report):
            return super().stored_keys()
        report = Upload(bare_name(self.wheel_report.name), json.dumps(self.built.data).encode())
        return super().stored_keys() | {"for": report}


def _same(one: float, other: float) -> bool:
    return abs(one - other) < _SAME_LENGTH


def _find(data: Any, name: str) -> Any:
    """Return a key's value, however the key is spelt, or None."""
    typed = data.items() if isinstance(data, dict) else ()
    return next((value for each, value in typed if normalise_key(each) == name), None)


def _with_defaults(data: Any, defaults: Any) -> Any:
    if data is None or data == []:
        return defaults
    if not (isinstance(data, dict) and isinstance(defaults, dict)):
        return data
    filled = {name: _with_defaults(_find(data, name), value) for name, value in defaults.items()}
    return {name: data[name] for name in data if normalise_key(name) not in filled} | filled
