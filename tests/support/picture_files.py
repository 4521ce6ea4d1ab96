"""Makes small pictures in memory, and loads them."""

import base64
import io

from fab.core.sources import Upload
from fab.render.artwork import load_picture

SQUARE = '<rect width="100" height="100"/>'


def svg(body, box='viewBox="0 0 100 100"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {box}>{body}</svg>".encode()


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def data_link(content, kind="png"):
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def load(content):
    return load_picture(Upload("art", content), "logo")
