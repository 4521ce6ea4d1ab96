"""Designer dice: their maths, face plates, cores and the lesson."""
