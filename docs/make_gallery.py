"""Draw the app's gallery anew, each picture from its job's own example.

    python docs/make_gallery.py [JOB ...]

It needs rsvg-convert.
"""

import base64
import io
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from PIL import Image

from fab.app.gallery import jobs
from fab.inputs.config.values import config_of
from fab.products import PRODUCTS

PICTURES = Path(__file__).resolve().parent.parent / "fab" / "app" / "static" / "pictures"
# Twice the size on the page, for a fine screen.
LARGEST = (600, 400)
# Where a picture in the report tells more than the model's own: its label.
FROM_REPORT = {
    "prize-wheel": "The finished wheel",
    "chore-wheel": "The finished wheel",
    "measure-stock": "sheet-01",
}


def picture(job: dict[str, Any]) -> Image.Image:
    product, config = PRODUCTS[job["product"]], dict(job["example"])
    if typed := config.get("tally"):
        config["tally"] = (typed["name"], typed["text"].encode())
    if label := FROM_REPORT.get(job["name"]):
        page = product.build(config_of(config) or {}).files["report.html"].decode()
        markup = re.findall(rf'<svg [^>]*aria-label="{label}".*?</svg>', page, re.DOTALL)[0]
    else:
        markup = str(product.design(product.read(config_of(config) or {})[0]).picture)
    if markup.startswith("<img"):
        content = base64.b64decode(re.findall(r"base64,([^\"]+)", markup)[0])
    else:
        markup = markup.replace("<svg ", '<svg font-family="sans-serif" ', 1)
        content = subprocess.check_output(["rsvg-convert", "-w", "1500"], input=markup.encode())
    image = Image.open(io.BytesIO(content)).convert("RGBA")
    image = image.crop(image.getbbox())
    image.thumbnail(LARGEST, Image.Resampling.LANCZOS)
    return image


if __name__ == "__main__":
    for job in jobs():
        if job["shown"] == "card" and job["name"] in (sys.argv[1:] or [job["name"]]):
            picture(job).save(PICTURES / f"{job['name']}.webp", quality=88)
