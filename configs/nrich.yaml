# NRICH's three dice: red beats blue, blue beats green, and green beats red, each 20 times in 36.
#   fab dice configs/nrich.yaml
# The same file makes the plates and cores to build them:
#   fab plates configs/nrich.yaml

# A die that is named for a colour is drawn in it.
dice:
  red: [1, 1, 6, 6, 8, 8]
  blue: [3, 3, 5, 5, 7, 7]
  green: [2, 2, 4, 4, 9, 9]
