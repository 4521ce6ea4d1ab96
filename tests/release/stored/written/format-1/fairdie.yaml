# Open this in `fab app`, or make it with:
#   fab fairdie fairdie.yaml

sides: '7'
search: exact
