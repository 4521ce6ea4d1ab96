"""The `design` step of each product, as a preview would run it: again and again in one process."""

import statistics
import time

from fab.inputs.config.loading import Override
from fab.products import PRODUCTS

RUNS = 9
CASES = (
    ("wheel", {}),
    ("wheel", {"machine": "k40"}),
    ("plates", {}),
    ("dice", {}),
    ("board", {}),
    ("coupon", {}),
    ("roll", {}),
    ("fairdie", {}),
)


def seconds(name: str, keys: dict[str, str]) -> float:
    """From the config to the model's odds, its parts in place and its picture."""
    product, start = PRODUCTS[name], time.perf_counter()
    spec, _ = product.read(None, [Override(key, key, value) for key, value in keys.items()])
    model = product.design(spec)
    _ = model.odds, model.slabs, model.picture
    return time.perf_counter() - start


def main() -> None:
    print(f"Median of {RUNS} runs, after one that loads the libraries.\n")
    print("| design | seconds | slowest |\n|---|---|---|")
    for name, keys in CASES:
        runs = [seconds(name, keys) for _ in range(RUNS + 1)][1:]
        label = ", ".join([name, *(f"{key}: {value}" for key, value in keys.items())])
        print(f"| {label} | {statistics.median(runs):.3f} | {max(runs):.3f} |", flush=True)


if __name__ == "__main__":
    main()
