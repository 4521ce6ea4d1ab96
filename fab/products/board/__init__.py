"""The random-walk board on its own, and the odds of the game on it."""

from fab.products.product import Product

PRODUCT = Product(
    "board",
    "BoardSpec",
    about="Cut a random-walk board, and give the game's odds.\n\n"
    "A token starts in the middle, and the winner of each roll pulls it one square their way. "
    "Give the chance of winning a roll, or the two players' dice.",
    commands=(
        "fab board --chance 0.55",
        "fab board --squares 13 1,1,3,3,3,3 1,2,2,2,2,5",
        "fab board 2d6 1d12",
    ),
    borrows="plates",
    own_keys=("squares", "chance"),
    variant_keys=("dice", "squares"),
)
