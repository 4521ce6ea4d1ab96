# A loot table in one throw: half coins, and a gem once in twelve.
#
#   fab fairdie configs/loot-die.yaml
#
# The weights add up to 12, so a symmetric solid of 12 faces gives these odds exactly.

shape: symmetric
labels: [Coin, Key, Map, Gem]
odds: [6, 3, 2, 1]
