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


def _data_url(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"


def _carried(name: str, files: Files) -> str:
    packed = base64.b64encode(gzip.compress(files[name], mtime=0)).decode()
    return f'<script type="application/gzip" data-file="{name}">{packed}</script>\n'


def build(source: Source) -> bytes:
    files = source.runtime | source.app
    page = replace_once(source.page, STYLES, f"<style>{source.styles}</style>")
    page = re.sub(r'(Content-Security-Policy" content=")[^"]*', rf"\g<1>{_POLICY}", page)
    page = re.sub(r' *<link rel="(?:manifest|apple-touch-icon)"[^>]*>\n', "", page)
    page = re.sub(r'"static/icons/([^"]+\.svg)"', lambda m: f'"{_data_url(files[m[1]])}"', page)
    page = with_config(
        page, source.config, "", "app://single/" + Path(source.config["interpreter"]).name
    )
    carried = ["main.js", *source.fetched]
    early = source.scripts["early.js"]
    for tag, inline in {
        '<script src="static/boot/early.js"></script>': f"<script>{early}</script>",
        '<script src="static/boot/preload.js"></script>': "",
        '<script type="module" src="static/boot/main.js"></script>': "",
        "</body>": "".join(_carried(name, files) for name in carried)
        + f"<script>{source.scripts['unpack.js']}</script>\n</body>",
    }.items():
        page = replace_once(page, tag, inline)
    return page.encode()
