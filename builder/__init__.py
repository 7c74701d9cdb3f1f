"""Builds the site from `index.html`, `forms/`, `pyscript.toml`, `static/` and `py/`, with Node."""
