"""Simulated rolls of a convex die."""

from fab.products.product import Product

PRODUCT = Product(
    "roll",
    "RollSpec",
    about="Simulate rolls of any convex die, and count the faces.\n\n"
    "Writes rolls.csv, which `fab fairdie` reads, and a report on what makes one face "
    "likelier than another.",
    commands=(
        "fab roll",
        "fab roll --mesh my-die.stl --count 1000000 --seed 2",
        "fab roll --surface felt",
    ),
    design_share=0.02,
    own_keys=("count",),
    precedence=-1,  # other products count rolls too
    variant_keys=("shape",),
)
