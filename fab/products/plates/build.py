"""`fab plates`: which kind of kit a config asks for. Each loads only when it is used."""

from importlib import import_module

from fab.core.progress import Progress
from fab.core.result import Result
from fab.products.model import Model
from fab.products.plates.spec import PlatesSpec


def design(spec: PlatesSpec, progress: Progress) -> Model:
    kind = "paper.build" if spec.core == "paper" else "laser_kit"
    model: Model = import_module(f"fab.products.plates.{kind}").design(spec, progress)
    return model


def export(model: Model, progress: Progress) -> Result:
    """Each kind's `export` lies beside its model."""
    result: Result = import_module(type(model).__module__).export(model, progress)
    return result
