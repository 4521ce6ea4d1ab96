"""Draw the app's gallery anew, each picture from its job's own example, in each language.

    python docs/make_gallery.py [JOB ...]

It needs rsvg-convert.
"""

import base64
import io
import re
import subprocess
import sys
from typing import Any

from PIL import Image

from fab.app.gallery import all_jobs, picture_path
from fab.core.language import ENGLISH, current_language, languages, use_language
from fab.core.wording import _
from fab.inputs.config.python_values import to_config
from fab.products import PRODUCTS
from fab.products.app_job import Job
from fab.products.examples import translate_example
from fab.products.product import Product

# Twice the size on the page, for a fine screen.
LARGEST = (600, 400)


def draw_picture(product: Product, job: Job) -> Image.Image:
    config = {key: _as_file(value) for key, value in translate_example(job.example).items()}
    config["language"] = current_language()
    if label := job.picture and _(job.picture):
        page = product.build(to_config(config) or {}).files["report.html"].decode()
        markup = re.findall(rf'<svg [^>]*aria-label="{label}".*?</svg>', page, re.DOTALL)[0]
    else:
        markup = str(product.design(product.read(to_config(config) or {})[0]).picture)
    if markup.startswith("<img"):
        content = base64.b64decode(re.findall(r"base64,([^\"]+)", markup)[0])
    else:
        markup = markup.replace("<svg ", '<svg font-family="sans-serif" ', 1)
        content = subprocess.check_output(["rsvg-convert", "-w", "1500"], input=markup.encode())
    image = Image.open(io.BytesIO(content)).convert("RGBA")
    image = image.crop(image.getbbox())
    image.thumbnail(LARGEST, Image.Resampling.LANCZOS)
    return image


def save_pictures(product: str, job: Job) -> None:
    """A picture with no words in it is saved once."""
    pictures = {}
    for code in languages():
        with use_language(code):
            pictures[code] = draw_picture(PRODUCTS[product], job)
        if code == ENGLISH or pictures[code] != pictures[ENGLISH]:
            pictures[code].save(picture_path(product, job, code), quality=88)


def _as_file(value: Any) -> Any:
    """Return a file that was typed into the form as its name and content."""
    match value:
        case {"text": str(text), "name": str(name)}:
            return name, text.encode()
    return value


if __name__ == "__main__":
    for name, job in all_jobs():
        if job.shown == "card" and job.name in (sys.argv[1:] or [job.name]):
            save_pictures(name, job)
