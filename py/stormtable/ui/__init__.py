"""Events to commands, and the game to HTML. Only `browser` needs a browser."""
