"""One class for each address. `ui/router.py` lists them, and none imports another."""
