"""Names the folder in `output/` that a run writes to: its config's name, then its variant."""

import re
import unicodedata
from contextlib import suppress
from pathlib import Path, PurePath

from fab.core.atomic_write import checksum
from fab.core.output import REPORT
from fab.core.sources import Source
from fab.inputs.config.loading import Origin
from fab.inputs.config.spec import Spec
from fab.inputs.config.yaml_document import key_step
from fab.inputs.files import CLASS_LIST_SUFFIXES, bare_name
from fab.products import PRODUCTS

# A part of a job, or a step of one, never replaces the whole, wherever it was asked for.
_PART_WORDS = {"face", "only", "calibration", "checked"}

_EXAMPLES = "configs"
_CALIBRATION_CONFIG = "check.yaml"
# Three names and a variant must fit in the 255 bytes that a folder's name may have.
_MOST_BYTES = 56
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)\d)(\..*)?", re.IGNORECASE)


def folder_name(usual: str, spec: Spec, origin: Origin) -> str:
    """Return a name that keeps this run's files apart from those of any other design.

    Args:
        usual: The result's name: the product's, and then its variant's words, with dashes.
        spec: The run's settings.
        origin: Where they came from.
    """
    product, *variant = usual.split("-")
    listed = []
    if (key := PRODUCTS[product].naming_file) and (file := getattr(spec, key)):
        in_config = isinstance(origin.place(key), tuple) and origin.config
        listed = [] if in_config else [_unique_stem(file, product)]
    if not origin.config:
        return "-".join([product, *listed, *variant])
    name = _unique_stem(origin.config, product)
    if _is_calibration_config(origin.config):
        return name
    by_option = any(isinstance(origin.place(key), str) for key in PRODUCTS[product].variant_keys)
    if not by_option and _PART_WORDS.isdisjoint(variant):
        variant = []
    words = name.split("-")
    if [product, *variant][: len(words)] == words and _PART_WORDS.isdisjoint(words):
        return "-".join([name, *listed, *variant[len(words) - 1 :]])
    borrowed = _owner(name, origin) != product
    return "-".join([name, *[product] * borrowed, *listed, *variant])


def _owner(name: str, origin: Origin) -> str | None:
    """Return the product that a config was written for, going by its name and then its keys."""
    if name.casefold() in PRODUCTS:
        return name.casefold()
    owners = [p for p in PRODUCTS.values() if origin.written & set(map(key_step, p.own_keys))]
    return max(owners, key=lambda product: product.precedence).name if owners else None


def _unique_stem(file: Source, product: str) -> str:
    """Return a file's name without its ending, lengthened where another file would share it."""
    if not isinstance(file, Path):
        return _safe_name(PurePath(bare_name(file.name)).stem, product)
    name = _safe_name(file.stem, product)
    with suppress(OSError):
        folder = file.parent.resolve()
        if _is_calibration_config(file):
            return _safe_name(folder.name.removesuffix("-calibration"), product) + "-checked"
        if file.name not in (f"{name}.yaml", f"{name}.csv") and _has_twin(file, name, product):
            name += _hash_suffix(file.name)
        if (folder / REPORT).is_file() or _has_namesake(folder, file):
            name = f"{_safe_name(folder.name, product)}-{name}"
    return name


def _is_calibration_config(file: Source | None) -> bool:
    """Tell whether this is the config that comes with a calibration die. All have one name."""
    named = isinstance(file, Path) and file.name == _CALIBRATION_CONFIG
    return named and Path(str(file)).with_name(REPORT).is_file()


def _has_twin(file: Path, name: str, product: str) -> bool:
    """Tell whether a like file beside it gives the same name, as `a b.yaml` and `a-b.yml` do."""
    kinds = ({".yaml", ".yml"}, CLASS_LIST_SUFFIXES)
    suffixes = next((kind for kind in kinds if file.suffix.lower() in kind), {file.suffix.lower()})
    return any(
        other.suffix.lower() in suffixes
        and _safe_name(other.stem, product).casefold() == name.casefold()
        and not other.samefile(file)
        for other in file.parent.iterdir()
    )


def _has_namesake(folder: Path, file: Path) -> bool:
    """Tell whether another folder in use from the working one has a file of the same name."""
    here = Path.cwd().resolve()
    if folder == here / _EXAMPLES:
        return False
    folders = [here / _EXAMPLES, here]
    if here in folder.parents:
        folders += folder.parent.iterdir()
    for other in (each / file.name for each in folders):
        with suppress(OSError):
            if not other.samefile(file):
                return True
    return False


def _safe_name(text: str, fallback: str) -> str:
    """Keep letters, digits, inner dots and dashes, which no system refuses and no shell reads."""
    kept = "".join(
        c if unicodedata.category(c)[0] in "LMN" or c in "_." else "-"
        for c in unicodedata.normalize("NFKC", text)
    )
    name = re.sub(r"[.-]{2,}", "-", kept).strip(".-")
    short = name.encode()[:_MOST_BYTES].decode(errors="ignore").strip(".-")
    if _WINDOWS_DEVICE.fullmatch(short):
        return f"{fallback}-{short}"
    return name if name and short == name else (short or fallback) + _hash_suffix(text)


def _hash_suffix(text: str) -> str:
    return "-" + checksum(text.encode(errors="backslashreplace"))[:6]
