"""Whether any die is fair, from its mesh."""

from fab.products.product import Product

PRODUCT = Product(
    "judge",
    "JudgeSpec",
    about="Is this die fair? Simulate rolls of any mesh, before you print it.\n\n"
    "MESH is a model or a zip of models, as you downloaded it: rounded, numbered or hollow. "
    "Each die in it gets a verdict.",
    commands=(
        "fab judge my-die.stl",
        "fab judge d20.obj --size 20mm --sides 20",
        "fab judge dice-set.3mf --die d10 --sides 10",
        "fab judge die.stl --regions report.json",
    ),
    design_share=0.1,
    own_keys=("mesh",),
    variant_keys=("sides",),
)
