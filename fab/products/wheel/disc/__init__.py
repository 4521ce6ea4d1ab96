"""The parts that turn: the disc, its rim, hub and pegs."""
