"""The parts that hold the disc, and their strength."""
