# Your plywood, as your laser cuts it. Cut the test piece, and its report gives every number here:
#
#   fab coupon configs/plywood.yaml
#
# `fab wheel`, `plates`, `board` and `coupon` take this file as `--material configs/plywood.yaml`,
# or with the line `material: plywood.yaml` in their configs. Keep one for each batch of plywood.

material:
  name: plywood
  thickness: 1/4 in      # replace this with what calipers say: often 5.1 to 6 mm
  grain: along           # along the sheet's long side; or across; or none, for MDF and acrylic
  kerf: 0.2 mm           # the width that the beam burns away
  slip-fit: 0.15 mm      # a slot is this much wider than the sheet is thick
  press-fit: 0.05 mm     # a peg hole is this much smaller than the dowel
  bearing-fit: 0.05 mm   # a bearing's hole is this much smaller than the bearing
  plate-fit: 0.3 mm      # the room round a face plate in a die: more is looser
