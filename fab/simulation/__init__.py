"""Finds how a die rolls: by rigid-body simulation, or at once by a fitted predictor."""
