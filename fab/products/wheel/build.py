"""`fab wheel`: which kind of wheel a config asks for."""

from string import digits

from fab.core.errors import InputError
from fab.core.progress import Progress
from fab.core.result import Result
from fab.inputs.config.fields import plain
from fab.products.wheel import card_spinner, laser_wheel, messages
from fab.products.wheel.face import replacement
from fab.products.wheel.face.model import FaceModel
from fab.products.wheel.spec import WheelSpec


def design(spec: WheelSpec, progress: Progress) -> laser_wheel.WheelModel | FaceModel:
    # A face in pieces has parts called `face 1`, `face 2` and so on.
    names = {plain(name).rstrip(digits) for listed in spec.only for name in listed.split(",")}
    if spec.card:
        if names - {"face"}:
            raise InputError(messages.CARD_HAS_NO_PARTS(), key="only")
        return card_spinner.design(spec)
    if names == {"face"}:
        return replacement.design(spec)
    if "face" in names:
        raise InputError(messages.FACE_WITH_OTHER_PARTS(), key="only")
    return laser_wheel.design(spec, progress)


def export(model: laser_wheel.WheelModel | FaceModel, progress: Progress) -> Result:
    if isinstance(model, FaceModel):
        return model.export(progress)
    return laser_wheel.export(model, progress)
