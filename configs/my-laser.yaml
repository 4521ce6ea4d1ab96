# A laser that fab does not know by name. Try it on the test piece:
#
#   fab coupon configs/my-laser.yaml
#
# Then write `machine: my-laser.yaml` in the config of a wheel, a kit or a board, or add
# `--machine configs/my-laser.yaml` to its command. Every key may be left out.

machine:
  name: workshop laser
  # like: epilog-mini    # start from a machine that fab knows, and change only what differs
  bed: 400 x 400 mm      # the area that the beam reaches
  cut: red               # colours are names, or '#rrggbb' in quotes
  score: '#00e000'
  engrave: black
  line-width: 0.05 mm    # some lasers cut only lines as thin as 0.001 in
  watts: 10              # only for the rough time in the report
