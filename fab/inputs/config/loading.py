"""Loads a config and options into a checked Spec, and traces every fault to its line."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from fab.core.errors import InputError, InvalidValueError
from fab.core.language import current_language, use_language
from fab.core.problem import Problem
from fab.core.sources import Source
from fab.core.wording import _, quote
from fab.inputs.config import messages
from fab.inputs.config.language_key import find_language
from fab.inputs.config.python_values import Config
from fab.inputs.config.spec import Spec
from fab.inputs.config.yaml_document import Document, KeyPath, key_step, read_document
from fab.inputs.files import resolve_file

S = TypeVar("S", bound=Spec)

_BY_PYDANTIC_TYPE = {
    "missing": messages.MISSING_KEY,
    "dict_type": messages.EXPECTED_NAMES,
    "tuple_type": messages.EXPECTED_LIST,
}


@dataclass(frozen=True)
class Override:
    """An option's value for the dotted `key`. The config's keys in `clears` give way to it."""

    flag: str
    key: str
    value: Any
    clears: tuple[str, ...] = ()


@dataclass
class Origin:
    """Where each setting came from, which files the run reads, and warnings about them."""

    config: Source | None = None
    inputs: list[Source] = field(default_factory=list)
    places: dict[KeyPath, tuple[Source, int] | str] = field(default_factory=dict)
    warnings: list[Problem] = field(default_factory=list)
    # The config's top-level keys, before any gave way to an option or were set aside.
    written: frozenset[str] = frozenset()

    def place(self, key: str) -> tuple[Source, int] | str | None:
        """Return the file and line, or the option, that set `key` or the nearest key around it."""
        steps = _key_path(key)
        around = (steps[:length] for length in range(len(steps), 0, -1))
        return next((self.places[t] for t in around if t in self.places), None)

    def locate(self, problem: Problem) -> Problem:
        if problem.file or not problem.key or problem.key.startswith("-"):
            return problem
        place = self.place(problem.key)
        if isinstance(place, str):
            return replace(problem, key=place)
        file, line = place or (self.config, None)
        return replace(problem, file=file, line=line, key=problem.key.replace("_", "-"))

    def mention(self, key: str) -> str:
        place = self.place(key)
        if isinstance(place, str):
            return place
        name = key.replace("_", "-")
        return _("{key} (line {number})", key=name, number=place[1]) if place else name

    def forget(self, steps: KeyPath) -> None:
        self.places = {t: at for t, at in self.places.items() if t[: len(steps)] != steps}


def load(
    model: type[S],
    config: Config | None = None,
    overrides: Sequence[Override] = (),
    ignored: Callable[[], Collection[str]] = tuple,
    encoding: str | None = None,
    translate: Callable[[dict[str, Any]], dict[str, Any]] = dict,
) -> tuple[S, Origin]:
    """Read `config`, lay the options over it and check the whole, reporting all faults at once.

    `ignored` gives keys that are no fault, though `model` does not know them. `encoding` is
    the config's own, where that is known. `translate` puts a built-in example's keys into the
    language that the options ask for.
    """
    problems: list[Problem] = []
    if isinstance(config, Source):
        origin = Origin(config)
        document = read_document(config, encoding)
        data = _register(document, config, (), origin, problems)
        data = model.migrate(data, document.stored_format)
    else:
        origin, data = Origin(), config or {}
    given = next((o.value for o in overrides if o.key == "language"), _get(data, "language"))
    language = find_language(str(given)) or current_language()
    with use_language(language):
        data = translate(data)
    origin.written = frozenset(map(key_step, data))
    folder = config.parent if isinstance(config, Path) else Path()
    if unknown := set(map(key_step, data)) - set(map(key_step, model.model_fields)):
        for key in unknown.intersection(map(key_step, ignored())):
            data = _without(data, key)
    for cleared in (key for override in overrides for key in override.clears):
        data = _without(data, cleared)
        origin.forget(_key_path(cleared))
    # A file named by an option is read before `--kerf` and its like reach into it.
    data = _overlay(data, [o for o in overrides if "." not in o.key], origin)
    for name in model.includes:
        data = _include(data, name, folder, origin, problems)
    data = _overlay(data, [o for o in overrides if "." in o.key], origin)
    with use_language(language):
        try:
            spec = model.model_validate(data, context={"folder": folder, "inputs": origin.inputs})
        except ValidationError as error:
            found = error.errors()
            problems += [
                _to_problem(each, origin) for each in found if not _is_consequence(each, found)
            ]
        except InputError as error:
            problems += map(origin.locate, error.problems)
    if problems:
        problems.sort(key=lambda problem: (str(problem.file), problem.line or 0))
        raise InputError.of(problems).in_language(language)
    return spec, origin


def _key_path(key: str) -> KeyPath:
    return tuple(map(key_step, key.split(".")))


def _without(data: dict[str, Any], key: str) -> dict[str, Any]:
    return {name: value for name, value in data.items() if key_step(name) != key_step(key)}


def _get(data: dict[str, Any], key: str) -> Any:
    return next((value for name, value in data.items() if key_step(name) == key_step(key)), None)


def _register(
    document: Document, path: Source, under: KeyPath, origin: Origin, problems: list[Problem]
) -> dict[str, Any]:
    origin.warnings += document.warnings
    origin.inputs.append(path)
    problems += document.problems
    data = document.data
    # A shared file may repeat the key that it stands for, as a config would.
    if under and len(data) == 1 and isinstance(_get(data, under[0]), dict):
        data, under = _get(data, under[0]), ()
    origin.places.update({under + steps: (path, line) for steps, line in document.lines.items()})
    return data


def _include(
    data: dict[str, Any], name: str, folder: Path, origin: Origin, problems: list[Problem]
) -> dict[str, Any]:
    value = _get(data, name)
    if isinstance(value, str) and value.isprintable() and value.lower().endswith((".yaml", ".yml")):
        from_option = isinstance(origin.place(name), str)
        try:
            value = Path(value) if from_option else resolve_file(value, folder)
        except InvalidValueError as error:
            problems.append(origin.locate(error.problem.at(key=name)))
            return _without(data, name)
    if not isinstance(value, Source):
        return data
    included = _register(read_document(value), value, _key_path(name), origin, problems)
    return _without(data, name) | {name: included}


def _overlay(data: dict[str, Any], overrides: list[Override], origin: Origin) -> dict[str, Any]:
    for override in overrides:
        data = _set(data, override.key.split("."), override.value)
        origin.forget(_key_path(override.key))
        origin.places[_key_path(override.key)] = override.flag
    return data


def _set(data: Any, path: list[str], value: Any) -> Any:
    if not path:
        return value
    if not isinstance(data, dict | None):
        return data  # the check names this fault
    data = data or {}
    return _without(data, path[0]) | {path[0]: _set(_get(data, path[0]), path[1:], value)}


def _is_consequence(error: ErrorDetails, errors: list[ErrorDetails]) -> bool:
    """Whether a list is too short only because its items have faults of their own."""
    depth = len(error["loc"])
    inside = (e for e in errors if len(e["loc"]) > depth and e["loc"][:depth] == error["loc"])
    return error["type"] == "too_short" and any(inside)


def _to_problem(error: ErrorDetails, origin: Origin) -> Problem:
    """Turn one of pydantic's errors into a Problem with its file and line."""
    path = [quote(step)[1:-1] for step in error["loc"] if step != "[key]"]
    kind, context = error["type"], error.get("ctx", {})
    if isinstance(raised := context.get("error"), InvalidValueError):
        problem = raised.problem
        if keys := [".".join([*path, key]) for key in raised.keys]:
            given = [key for key in keys if origin.place(key)]
            if len(given) > 1:
                problem = problem.then(messages.SEE_KEYS(places=list(map(origin.mention, given))))
            path = (given or keys)[:1]
    elif kind == "extra_forbidden":
        problem = messages.UNKNOWN_KEY(name=path[-1]).then(error["input"].advice)
        path[-1] = path[-1].replace(".", "")
    elif kind == "too_long":
        problem = messages.LIST_TOO_LONG(most=context["max_length"])
    elif kind == "too_short":
        problem = messages.LIST_TOO_SHORT(least=context["min_length"])
    elif kind in _BY_PYDANTIC_TYPE:
        problem = _BY_PYDANTIC_TYPE[kind]()
    else:
        problem = messages.WRONG_TYPE(reason=error["msg"])
    return origin.locate(problem.at(key=".".join(path))) if path else problem.at(origin.config)
