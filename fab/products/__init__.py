"""The list of what fab makes. The commands, the Python API and the reference all follow it."""

from fab.products import board, check, coupon, dice, fairdie, judge, plates, roll, wheel
from fab.products.product import Product

PRODUCTS: dict[str, Product] = {
    folder.PRODUCT.name: folder.PRODUCT
    for folder in (wheel, plates, dice, board, fairdie, roll, judge, check, coupon)
}
