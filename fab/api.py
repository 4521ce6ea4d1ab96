"""The Python API: `fab.build`."""

import os
from collections.abc import Mapping
from typing import Any

from fab.core.errors import InputError
from fab.core.progress import Progress, silent
from fab.core.result import Result
from fab.products import PRODUCTS, messages

__all__ = ["InputError", "Result", "build"]


def build(
    product: str,
    config: Mapping[str, Any] | str | os.PathLike[str] | tuple[str, bytes] | None = None,
    *,
    progress: Progress | None = None,
) -> Result:
    """Build a product in memory, as its command would. Nothing is written or printed.

    Args:
        product: The command's name, such as `"wheel"`, `"plates"` or `"fairdie"`.
        config: The config's keys, a YAML file, or nothing for the command's default. A file, here
            or as a key's value, is a path or a pair `(name, content)` with its content in bytes.
            A path among the keys is relative to the working folder.
        progress: Called with what is being done and the share of the whole build that is done.
            The share runs from 0 to 1 and never falls. Raise in it to stop the build.

    Raises:
        InputError: The input cannot be used. The message says where, and what to write.
    """
    if product not in PRODUCTS:
        raise InputError(messages.UNKNOWN_PRODUCT(name=product, products=list(PRODUCTS)))
    from fab.inputs.config.python_values import to_config

    return PRODUCTS[product].build(to_config(config), progress=progress or silent)
