"""`stormtable.html`: the whole product in one file, which makes no request."""

import base64
import re

import deflate

from builder.source import (
    DOWNLOADS,
    EARLY_SCRIPT,
    FIRST_SCRIPT,
    MAIN_SCRIPT,
    STYLES,
    Source,
    page_with_python,
    replace_once,
    type_of,
)

_BEST_COMPRESSION = 12
"""libdeflate's, whose gzip is 4% smaller than zlib's."""
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; connect-src blob: "
    "ws: wss:; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; "
    "form-action 'none'"
)


def _data_url(name: str, data: bytes) -> str:
    return f"data:{type_of(name)};base64,{base64.b64encode(data).decode()}"


def _carried(name: str, data: bytes) -> str:
    """As static/boot/single.js unpacks it."""
    packed = base64.b64encode(deflate.gzip_compress(data, _BEST_COMPRESSION)).decode()
    facts = f'data-file="{name}" data-type="{type_of(name)}"'
    return f'<script type="application/gzip" {facts}>{packed}</script>\n'


def build(source: Source) -> bytes:
    files = source.runtime | source.app
    page = page_with_python(source, "app://single/")
    page = re.sub(r'(Content-Security-Policy" content=")[^"]*', rf"\g<1>{_POLICY}", page)
    page = re.sub(r' *<link rel="(?:manifest|apple-touch-icon)"[^>]*>\n', "", page)
    page = re.sub(r' *<meta property="og:image[^>]*>\n', "", page)
    page = re.sub(r'"static/icons/([^"]+)"', lambda m: f'"{_data_url(m[1], files[m[1]])}"', page)
    for tag, inline in {
        STYLES: f"<style>{source.texts['styles.css']}</style>",
        FIRST_SCRIPT: f"<script>{source.texts['single.js']}</script>",
        EARLY_SCRIPT: f"<script>{source.texts['early.js']}</script>",
        MAIN_SCRIPT: "",
        "</body>": "".join(_carried(n, files[n]) for n in ("main.js", "relay.js", *DOWNLOADS))
        + "</body>",
    }.items():
        page = replace_once(page, tag, inline)
    return page.encode()
