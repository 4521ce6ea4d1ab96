"""Report pages: self-contained HTML from Jinja templates, with users' text escaped."""

import math
import os
import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import cache
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, cast

import jinja2
from jinja2.bccache import Bucket
from markupsafe import Markup

from fab.core import formats, units
from fab.core.language import catalogue, current_language
from fab.core.wording import pgettext
from fab.inputs.files import DATA
from fab.render import readers
from fab.render.script_catalogue import script_catalogue

_TABLE = re.compile(r"<table\b.*?</table>", re.DOTALL)
_TABLE_BOX = r'<div class="table-box" role="group" aria-label="{{ table_label() }}" tabindex="0">'
_IMPORT = re.compile(r"^import .*\n", re.MULTILINE)
_PRINT_FOLDS = """<script>
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  const show = (open) => closed.forEach((fold) => { fold.open = open; });
  show(true);
  addEventListener("afterprint", () => show(false), { once: true });
});
</script>
"""


def round_half_up(number: Fraction | float, places: int) -> float:
    """Round halves up, as pupils do. A float counts as the decimal that it prints as."""
    exact = number if isinstance(number, Fraction) else Fraction(str(number))
    return float(math.floor(exact * 10**places + Fraction(1, 2)) / 10**places)


def percent(chance: Fraction | float, places: int = 1) -> str:
    """Write `42.3%`. What can happen never shows as 0%, nor what can fail as 100%."""
    shown = round(round_half_up(chance, places + 2) * 100, places)
    least = 10**-places
    if shown == 0 < chance:
        return formats.localise(f"<{least:.{places}f}%")
    if shown == 100 and chance < 1:
        return formats.localise(f">{100 - least:.{places}f}%")
    return formats.localise(f"{shown:.{places}f}%")


def p_value(p: float) -> str:
    """Write `p = 0.23`, `p = 0.007` or `p < 0.001`: never 0, and never with an exponent."""
    return formats.localise(_english_p_value(p))


def _english_p_value(p: float) -> str:
    if p < 0.001:
        return "p < 0.001"
    if p > 0.99:
        return "p > 0.99"
    if p < 0.05:  # rounding must not carry it over the line that verdicts are drawn at
        return f"p = {min(round_half_up(p, 3), 0.049):.3f}"
    return f"p = {round_half_up(p, 2):.2f}"


def render(template: str, **context: Any) -> str:
    """Render `products/wheel/report.html`, which lies in `fab/products/wheel/templates/`."""
    page = _environment(current_language()).get_template(template).render(context)
    return page.replace("</body>", f"{_PRINT_FOLDS}</body>") if "<details" in page else page


def _without_imports(script: str) -> Markup:
    """Return modules that stand one after another in a page, and so need no imports."""
    return Markup(_IMPORT.sub("", script))


def _path(name: str) -> Path:
    package, _, rest = name.rpartition("/")
    return DATA.parent / package / "templates" / rest


def _source(name: str) -> str:
    """Read a template, and put each table in a box that scrolls on a narrow screen."""
    return _TABLE.sub(rf"{_TABLE_BOX}\g<0></div>", _path(name).read_text(encoding="utf-8"))


class _CompiledTemplates(jinja2.BytecodeCache):
    """Keeps compiled templates in `__pycache__`, where it can, as Python keeps its own."""

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        path = _path(name)
        return str(path.parent / "__pycache__" / f"{path.name}.jinja-{jinja2.__version__}")

    def load_bytecode(self, bucket: Bucket) -> None:
        # The bucket drops code that is stale, or from another Python.
        with suppress(OSError, EOFError, UnpicklingError):
            bucket.bytecode_from_string(Path(bucket.key).read_bytes())

    def dump_bytecode(self, bucket: Bucket) -> None:
        path = Path(bucket.key)
        draft = path.with_name(f"{path.name}.{os.getpid()}")
        with suppress(OSError):
            path.parent.mkdir(exist_ok=True)
            draft.write_bytes(bucket.bytecode_to_string())
            draft.replace(path)


def _at_each_render(function: Callable[..., str]) -> Callable[..., str]:
    """Keep Jinja from compiling a filter's result, in one language, into the template."""
    return jinja2.pass_context(lambda context, *values, **named: function(*values, **named))


@cache
def _environment(language: str) -> jinja2.Environment:
    """Each language has its own, since an environment keeps what imported templates have set."""
    environment: Any = jinja2.Environment(
        extensions=["jinja2.ext.i18n"],
        loader=jinja2.FunctionLoader(_source),
        bytecode_cache=_CompiledTemplates(),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_callables(
        gettext=lambda text: catalogue().translate(text),
        ngettext=lambda *forms_and_count: catalogue().translate_plural(*forms_and_count),
        pgettext=lambda context, text: catalogue().translate(text, context),
        newstyle=True,
    )
    localised: dict[str, Callable[..., str]] = {
        "percent": percent,
        "p_value": p_value,
        "mm": units.mm,
        "number": formats.number,
        "commas": lambda value: formats.number(value, ","),
        "join_list": formats.join_list,
    }
    environment.filters.update(
        {name: _at_each_render(function) for name, function in localised.items()},
        inches=units.inches,
        with_code=readers.with_code,
        without_imports=_without_imports,
    )
    environment.globals.update(
        language=language.replace("_", "-"),
        table_label=lambda: pgettext("of figures", "Table"),
        script_catalogue=script_catalogue,
        for_terminal=readers.for_terminal,
        for_app=readers.for_app,
    )
    return cast(jinja2.Environment, environment)
