"""Builds `fab plates`. Only the kind of kit that the config asks for is imported."""

from fab.core.progress import Progress
from fab.core.result import Result
from fab.products.plates.model import KitModel
from fab.products.plates.spec import PlatesSpec


def design(spec: PlatesSpec, progress: Progress) -> KitModel:
    if spec.core == "paper":
        from fab.products.plates.paper.build import PaperModel

        return PaperModel(spec)
    from fab.products.plates.laser_build import LaserModel

    return LaserModel(spec)


def export(model: KitModel, progress: Progress) -> Result:
    return model.export(progress)
