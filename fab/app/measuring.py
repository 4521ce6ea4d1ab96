"""The coupon's readings. The app asks for them with the report's own fields and sums."""

from typing import Any

from fab.core.errors import InputError
from fab.inputs.config.values import config_of
from fab.inputs.files import DATA
from fab.products import PRODUCTS

_TEMPLATES = DATA.parent / "products" / "coupon" / "templates"
SHARED_SCRIPTS = (_TEMPLATES / "lengths.js", _TEMPLATES / "fits.js")


def reading_form(name: str, config: dict[str, Any]) -> dict[str, Any]:
    product = PRODUCTS[name]
    spec, _ = product.read(config_of(config) or {})
    form: dict[str, Any] | None = getattr(product.design(spec), "reading_form", None)
    if form is None:
        raise InputError("this has no gauges to read")
    return form
