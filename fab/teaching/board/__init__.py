"""The board for the tug-of-war game, to cut on a laser or to print on paper."""
