"""Whether real rolls or spins agree with the odds that they should have."""

from fab.products.product import Product

PRODUCT = Product(
    "check",
    "CheckSpec",
    about="Test real rolls or spins: bias, or just luck?\n\n"
    "TALLY has a result and its count on each row, or one result to a line. Several dice "
    "or formulas get a verdict each.",
    commands=(
        "fab check rolls.csv --sides 7",
        "fab check rolls.csv --labels Mon,Tue,Wed,Thu,Fri,Sat,Sun",
        "fab check totals.csv --odds 2d6",
        "fab check roll20.csv",
        "fab check spins.xlsx --wheel configs/wheel.yaml",
    ),
    design_share=0.8,
    own_keys=("tally", "wheel"),
    precedence=2,  # a check also has the keys of the die that it checks
    variant_keys=("sides", "odds", "wheel"),
)
