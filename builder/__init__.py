"""Builds the site from `index.html`, `pyscript.toml`, `static/` and `py/`. It needs Node."""
