"""Fields to moves, and values to HTML. Only `browser` needs a browser."""
