# One die that is every die from a d2 to a d12, with the pocket card that reads it.
#
#   fab fairdie configs/universal-die.yaml

universal: yes
paper: A4                   # or Letter
