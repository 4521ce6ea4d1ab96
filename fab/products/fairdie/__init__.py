"""The many-in-one die: rolling, grouping, tuning and numbering."""

from fab.products.product import Product

PRODUCT = Product(
    "fairdie",
    "FairDieSpec",
    about="Make a fair die with 2 to 60 sides, to 3D-print.\n\n"
    "The symmetric shape is the fairest. An irregular one is the curious choice: its faces are "
    "grouped into equally likely regions. fab says how fair the die is on four simulated tables.",
    commands=(
        "fab fairdie --sides 7 --shape steady",
        "fab fairdie --sides 30 --shape symmetric",
        "fab fairdie --labels Mon,Tue,Wed,Thu,Fri,Sat,Sun --shape steady",
        "fab fairdie --odds 1,1,2,4 --shape symmetric",
        "fab fairdie --universal",
        "fab fairdie --sides 7 --rolls data/rolls.csv",
        "fab fairdie --calibrate",
    ),
    design_share=0.3,
)
