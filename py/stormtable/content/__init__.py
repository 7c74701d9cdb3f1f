"""Templates, gear and stock foes of our own, which are read from the TOML files in this folder."""
