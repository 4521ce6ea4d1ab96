"""The test piece that measures a laser's kerf and fits."""

from fab.products.product import Product

PRODUCT = Product(
    "coupon",
    "CouponSpec",
    about="Cut a small test piece to find your kerf and fits.\n\n"
    "Its report says which number to put in which key of `material`.",
    commands=(
        "fab coupon --machine k40 --thickness 5.6",
        "fab coupon configs/plywood.yaml --bearing R4",
    ),
    own_keys=("machine", "material", "bed"),
    precedence=-2,  # whatever is cut has these keys
)
