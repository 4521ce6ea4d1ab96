"""Finds every text that needs translating, in Python, templates, scripts, specs and messages."""

import ast
import json
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.extract import extract

import fab
from fab.app.gallery import jobs_of
from fab.core.problem import Message
from fab.inputs.config.spec import Spec
from fab.products import PRODUCTS
from fab.products.examples import EXAMPLE_CONTEXT, reword_example

SOURCE = Path(fab.__file__).resolve().parent
# The context of the words that fab recognises in what users type.
TYPED = "typed by users"

_JINJA_OPTIONS = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_JOINED = rf"{_STRING}(?:\s*\+\s*{_STRING})*"
_SCRIPT_CALL = re.compile(rf"(?<![\w.])(_|[np]gettext)\(\s*({_JOINED})(?:\s*,\s*({_JOINED}))?")


class Text(NamedTuple):
    """A text, or its singular and its plural, and the context that tells which meaning it has."""

    english: str | tuple[str, str]
    context: str | None = None


def extract_texts() -> Catalog:
    """Return a template with every text, in the order of the files that hold them."""
    specs = _specs_by_module()
    template = Catalog()
    for path in sorted(SOURCE.rglob("*"), key=Path.as_posix):
        name = path.relative_to(SOURCE.parent).as_posix()
        module = name.removesuffix(".py").replace("/", ".")
        texts = list(_READERS[path.suffix](path)) if path.suffix in _READERS else []
        if path.name == "messages.py":
            texts += _in_messages(module)
        if path.name == "jobs.py":
            texts += _in_examples(path.parent.name)
        for spec in specs.get(module, ()):
            texts += _in_spec(spec)
        for english, context in texts:
            if english:
                template.add(english, context=context, locations=[(name, 0)])
    return template


def _in_call(function: str, strings: list[str]) -> Iterator[Text]:
    match function, strings:
        case "_" | "N_", [text, *_]:
            yield Text(text)
        case "ngettext", [singular, plural, *_]:
            yield Text((singular, plural))
        case "pgettext", [context, text, *_]:
            yield Text(text, context)
        case "typed_words", [text]:
            yield Text(text, TYPED)


# Babel's own readers of Python and JavaScript miss a call inside an f-string or another call.
def _in_python(path: Path) -> Iterator[Text]:
    nodes = ast.walk(ast.parse(path.read_bytes()))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        strings = [each.value for each in call.args if isinstance(each, ast.Constant)]
        yield from _in_call(getattr(call.func, "id", ""), list(map(str, strings)))


def _in_script(path: Path) -> Iterator[Text]:
    for function, *arguments in _SCRIPT_CALL.findall(path.read_text(encoding="utf-8")):
        strings = ["".join(map(json.loads, re.findall(_STRING, each))) for each in arguments]
        yield from _in_call(function, strings)


def _in_template(path: Path) -> Iterator[Text]:
    with path.open("rb") as file:
        found = extract("jinja2.ext:babel_extract", file, options=_JINJA_OPTIONS)
        for _, english, _, context in found:
            yield Text(english if isinstance(english, str) else (english[0], english[1]), context)


_READERS = {".py": _in_python, ".js": _in_script, ".html": _in_template}


def _in_messages(module: str) -> Iterator[Text]:
    for message in vars(import_module(module)).values():
        if isinstance(message, Message):
            yield Text((message.singular, message.text) if message.singular else message.text)
            yield from (Text(text) for text in (message.terminal, message.form) if text)


def _in_examples(product: str) -> list[Text]:
    """List the words of a product's examples in the app, of which its command's is one."""
    found = []

    def note(text: str) -> str:
        found.append(Text(text, EXAMPLE_CONTEXT))
        return text

    for job in jobs_of(product):
        starts = [each.start for section in job.sections for each in section.alternatives]
        for config in (job.example, *starts):
            reword_example(config, note)
    return found


def _specs_by_module() -> dict[str, list[type[Spec]]]:
    for product in PRODUCTS.values():
        import_module(product.spec.__module__)
    found: dict[str, list[type[Spec]]] = {}
    waiting = [Spec]
    while waiting:
        spec = waiting.pop()
        waiting += spec.__subclasses__()
        found.setdefault(spec.__module__, []).append(spec)
    return {
        module: sorted(set(specs), key=lambda spec: spec.__name__)
        for module, specs in found.items()
    }


def _in_spec(spec: type[Spec]) -> Iterator[Text]:
    """Yield the titles and the help of the keys that it declares itself, for the app's forms."""
    for name in vars(spec).get("__annotations__", spec.model_fields):
        if field := spec.model_fields.get(name):
            yield from (Text(text) for text in (field.title, field.description) if text)
