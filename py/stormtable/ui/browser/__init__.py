"""The edge: the only code that touches the browser."""
