"""The hosted site: the page, its service worker, and two folders named for their contents."""

import base64
import hashlib
import json
import re

from builder.runtime import Files
from builder.source import (
    DOWNLOADS,
    EARLY_SCRIPT,
    FIRST_SCRIPT,
    STYLES,
    Source,
    page_with_python,
    replace_once,
    type_of,
)

_ON_DEMAND = ("/relay.js", "/preview.png")
"""Of no use offline, so the service worker leaves them on the host."""


def _digest(files: Files) -> str:
    digest = hashlib.sha256()
    for name, data in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(data).digest())
    return digest.hexdigest()[:12]


def _sha256(data: bytes) -> str:
    return base64.b64encode(hashlib.sha256(data).digest()).decode()


def _with_build(script: str, **facts: object) -> str:
    """`BUILD` is declared in static/globals.d.ts."""
    return f"const BUILD = {json.dumps(facts)};\n{script}"


def _inline(page: str, tag: str, script: str) -> str:
    allowed = "script-src 'self'"
    page = replace_once(page, allowed, f"{allowed} 'sha256-{_sha256(script.encode())}'")
    return replace_once(page, tag, f"<script>{script}</script>")


def build(source: Source) -> Files:
    runtime, app = f"runtime-{_digest(source.runtime)}/", f"app-{_digest(source.app)}/"
    paths = {name: runtime + name for name in source.runtime}
    paths |= {name: app + name for name in source.app}
    files = {paths[name]: data for name, data in (source.runtime | source.app).items()}

    preload = f'<link rel="modulepreload" href="{paths["main.js"]}">'
    page = replace_once(page_with_python(source, app), STYLES, f"{STYLES}\n  {preload}")
    texts = {name: text.encode() for name, text in source.texts.items()}
    build_id = _digest({"index.html": page.encode(), **texts, **files})

    downloads = [
        {"name": name, "path": paths[name], "size": len(files[paths[name]])} for name in DOWNLOADS
    ]
    first = _with_build(source.texts["hosted.js"], id=build_id, downloads=downloads)
    page = _inline(_inline(page, FIRST_SCRIPT, first), EARLY_SCRIPT, source.texts["early.js"])
    page = re.sub(r'="static/\w+/', f'="{app}', page)

    cached = [
        {"path": path, "sha256": _sha256(data), "type": type_of(path)}
        for path, data in sorted(files.items())
        if not path.endswith(_ON_DEMAND)
    ]
    worker = _with_build(source.texts["sw.js"], id=build_id, files=cached)
    return files | {"index.html": page.encode(), "sw.js": worker.encode()}
