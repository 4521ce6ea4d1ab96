"""What every layer uses: messages, units, progress, and the result and its writing."""
