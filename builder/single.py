"""`stormtable.html`: the whole product in one file, which makes no request."""

import base64
import gzip
import re
from pathlib import Path

from builder.runtime import Files
from builder.source import STYLES, Source, replace_once, with_config

_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; "
    "style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'"
)
_TYPES = {".svg": "image/svg+xml", ".woff2": "font/woff2"}
_MODULES = (".js", ".mjs")


def _data_url(name: str, files: Files) -> str:
    return f"data:{_TYPES[Path(name).suffix]};base64,{base64.b64encode(files[name]).decode()}"


def _carried(name: str, files: Files) -> str:
    data = files[name]
    if name.endswith(_MODULES):
        # A module made from a blob has no folder, so it imports by names that unpack.js maps.
        others = "|".join(re.escape(other) for other in files if other.endswith(_MODULES))
        data = re.sub(rf'"(?:\./|\.\./runtime/)({others})"'.encode(), rb'"app://single/\1"', data)
    packed = base64.b64encode(gzip.compress(data, mtime=0)).decode()
    return f'<script type="application/gzip" data-file="{name}">{packed}</script>\n'


def build(source: Source) -> bytes:
    files = source.runtime | source.app
    styles = re.sub(
        r'url\("(?:\.\./runtime/)?([^"]+)"\)',
        lambda m: f'url("{_data_url(m[1], files)}")',
        source.styles,
    )
    page = replace_once(source.page, STYLES, f"<style>{styles}</style>")
    page = re.sub(r'(Content-Security-Policy" content=")[^"]*', rf"\g<1>{_POLICY}", page)
    page = re.sub(r' *<link rel="(?:manifest|apple-touch-icon)"[^>]*>\n', "", page)
    page = re.sub(r'"static/([^"]+\.svg)"', lambda m: f'"{_data_url(m[1], files)}"', page)
    page = with_config(
        page, source.config, "", "app://single/" + Path(source.config["interpreter"]).name
    )
    carried = [name for name in files if name.endswith(_MODULES) or name in source.fetched]
    for tag, inline in {
        '<script src="static/early.js"></script>': f"<script>{source.scripts['early.js']}</script>",
        '<script src="static/preload.js"></script>': "",
        '<script type="module" src="static/boot.js"></script>': "",
        "</body>": "".join(_carried(name, files) for name in carried)
        + f"<script>{source.scripts['unpack.js']}</script>\n</body>",
    }.items():
        page = replace_once(page, tag, inline)
    return page.encode()
