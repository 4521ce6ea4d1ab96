"""CPU time to design the example wheel of pictures: at first, with new pictures, and again."""

import os
import shutil
import tempfile
from pathlib import Path

from fab.products import PRODUCTS

CONFIGS = Path(__file__).resolve().parent.parent / "configs"


def seconds(config: Path) -> float:
    """From the config to the model's picture, with the time of resvg's processes."""
    wheel, start = PRODUCTS["wheel"], sum(os.times()[:4])
    _ = wheel.design(wheel.read(config, [])[0]).picture
    return sum(os.times()[:4]) - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        config = shutil.copytree(CONFIGS, Path(folder) / "configs") / "picture-wheel.yaml"
        print(f"at first: {seconds(config):.2f} s")
        for picture in (config.parent / "pictures").iterdir():
            picture.write_bytes(picture.read_bytes() + b" ")
        print(f"with new pictures: {seconds(config):.2f} s")
        print(f"again: {seconds(config):.2f} s")


if __name__ == "__main__":
    main()
