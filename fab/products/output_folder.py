"""The folder in `output/` that a run writes to: its config's name, and then its variant."""

import re
import unicodedata
from contextlib import suppress
from pathlib import Path, PurePath

from fab.core.atomic_write import checksum
from fab.core.output import REPORT
from fab.core.sources import Source
from fab.inputs.config.loading import Origin
from fab.inputs.config.spec import Spec
from fab.inputs.config.yaml_document import step_of
from fab.inputs.files import bare_name

# A config is for the first product of which it has a key. Any other adds its name to the folder's.
_OWN_KEYS = {
    "check": ("tally", "wheel"),
    "wheel": ("sectors", "names", "diameter"),
    "dice": ("dice", "find", "times"),
    "plates": ("sum", "min_face", "max_face", "students", "core", "economy", "plate_size"),
    "board": ("squares", "chance"),
    "fairdie": (
        *("sides", "rolls", "shape", "random_shape", "odds", "universal", "labels", "pictures"),
        *("numerals", "filaments", "genetic", "simulation", "calibrate", "tune"),
    ),
    "judge": ("mesh",),
    "roll": ("count",),
    "coupon": ("machine", "material", "bed"),
}
# An option that sets one of these makes another thing than the config describes.
_VARIANT_KEYS = (
    *("mount", "card"),
    *("sum", "min_face", "max_face", "core", "dice", "find", "squares"),
    *("sides", "shape", "odds", "scattered", "tune", "universal", "wheel"),
)
# A part of a job, or a step of one, never replaces the whole, wherever it was asked for.
_PARTS = {"face", "only", "calibration", "checked"}

_EXAMPLES = "configs"
_CALIBRATION_CONFIG = "check.yaml"
# Three names and a variant must fit in the 255 bytes that a folder's name may have.
_LONGEST = 56
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)\d)(\..*)?", re.IGNORECASE)


def folder_name(usual: str, spec: Spec, origin: Origin) -> str:
    """`usual` is the name that the product gave: its own, and then its variant's words."""
    product, *variant = usual.split("-")
    class_list = getattr(spec, "names", None)
    in_config = isinstance(origin.place("names"), tuple) and origin.config
    listed = [_own_name(class_list, product)] if class_list and not in_config else []
    if not origin.config:
        return "-".join([product, *listed, *variant])
    name = _own_name(origin.config, product)
    if _is_calibration_config(origin.config):
        return name
    by_option = any(isinstance(origin.place(key), str) for key in _VARIANT_KEYS)
    if not by_option and _PARTS.isdisjoint(variant):
        variant = []
    said = name.split("-")
    if [product, *variant][: len(said)] == said and _PARTS.isdisjoint(said):
        return "-".join([name, *listed, *variant[len(said) - 1 :]])
    borrowed = _owner(name, origin) != product
    return "-".join([name, *[product] * borrowed, *listed, *variant])


def _owner(name: str, origin: Origin) -> str | None:
    if name.casefold() in _OWN_KEYS:
        return name.casefold()
    owners = (p for p, keys in _OWN_KEYS.items() if origin.written.intersection(map(step_of, keys)))
    return next(owners, None)


def _own_name(file: Source, product: str) -> str:
    """A file's name without its ending, with more where that would be another file's too."""
    if not isinstance(file, Path):
        return _safe(PurePath(bare_name(file.name)).stem, product)
    name = _safe(file.stem, product)
    with suppress(OSError):
        folder = file.parent.resolve()
        if _is_calibration_config(file):
            return _safe(folder.name.removesuffix("-calibration"), product) + "-checked"
        if file.name not in (f"{name}.yaml", f"{name}.csv") and _has_twin(file, name, product):
            name += _mark(file.name)
        if (folder / REPORT).is_file() or _has_namesake(folder, file):
            name = f"{_safe(folder.name, product)}-{name}"
    return name


def _is_calibration_config(file: Source | None) -> bool:
    """Every calibration die's has the same name, so its folder says which die it is for."""
    named = isinstance(file, Path) and file.name == _CALIBRATION_CONFIG
    return named and Path(str(file)).with_name(REPORT).is_file()


def _has_twin(file: Path, name: str, product: str) -> bool:
    """Whether a file of its kind beside it gives the same name, as `a b.yaml` and `a-b.yml` do."""
    kinds = ({".yaml", ".yml"}, {".csv", ".tsv", ".txt", ".xlsx"})
    suffixes = next((kind for kind in kinds if file.suffix.lower() in kind), {file.suffix.lower()})
    return any(
        other.suffix.lower() in suffixes
        and _safe(other.stem, product).casefold() == name.casefold()
        and not other.samefile(file)
        for other in file.parent.iterdir()
    )


def _has_namesake(folder: Path, file: Path) -> bool:
    """Whether a file of the same name is in another folder that is used from this working one."""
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


def _safe(text: str, fallback: str) -> str:
    """Letters, digits and inner dots and dashes, which no system refuses and no shell reads."""
    kept = "".join(
        c if unicodedata.category(c)[0] in "LMN" or c in "_." else "-"
        for c in unicodedata.normalize("NFKC", text)
    )
    name = re.sub(r"[.-]{2,}", "-", kept).strip(".-")
    short = name.encode()[:_LONGEST].decode(errors="ignore").strip(".-")
    if _WINDOWS_DEVICE.fullmatch(short):
        return f"{fallback}-{short}"
    return name if name and short == name else (short or fallback) + _mark(text)


def _mark(text: str) -> str:
    return "-" + checksum(text.encode(errors="backslashreplace"))[:6]
