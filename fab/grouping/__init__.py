"""Groups a die's faces into regions whose chances are as near their shares as can be."""
