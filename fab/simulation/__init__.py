"""Rolling a die: the simulator, the instant predictor and `fab roll`."""
