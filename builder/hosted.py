"""The hosted site: the page, its service worker, and two folders named for their contents."""

import base64
import gzip
import hashlib
import json
import re
from pathlib import Path

from builder.runtime import ARCHIVES, Files
from builder.source import STYLES, Source, replace_once, with_config

_PACKED = ".packed"
"""Gzipped by us, since a host may not do it, and so named that no host takes it for an encoding."""


def _digest(files: Files) -> str:
    digest = hashlib.sha256()
    for name, data in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(data).digest())
    return digest.hexdigest()[:12]


def _with_build(script: str, **facts: object) -> str:
    (line,) = re.findall(r"const BUILD = .*;", script)
    return script.replace(line, f"const BUILD = {json.dumps(facts)};")


def _inline(page: str, name: str, script: str) -> str:
    """An inline script still runs when the page is opened from disk, and can say so."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = replace_once(page, "script-src 'self'", f"script-src 'self' 'sha256-{digest}'")
    return replace_once(
        page, f'<script src="static/boot/{name}"></script>', f"<script>{script}</script>"
    )


def build(source: Source) -> Files:
    runtime = f"runtime-{_digest(source.runtime)}/"
    app = f"app-{_digest(source.app)}/"
    files = {runtime + name: data for name, data in source.runtime.items()}
    files |= {app + name: data for name, data in source.app.items()}

    for path in [
        path for path in files if path.removeprefix(app).removeprefix(runtime) in ARCHIVES
    ]:
        files[path + _PACKED] = gzip.compress(files.pop(path), mtime=0)

    head = [f'<link rel="stylesheet" href="{app}styles.css">']
    head += [f'<link rel="modulepreload" href="{app}main.js">']
    page = replace_once(source.page, STYLES, "\n  ".join(head))
    page = with_config(page, source.config, app, app + Path(source.config["interpreter"]).name)
    scripts = {name: script.encode() for name, script in source.scripts.items()}
    build_id = _digest({"page": page.encode(), **scripts})

    preload = {
        name: path
        for name in source.fetched
        for path in files
        if path.removesuffix(_PACKED).endswith("/" + name)
    }
    page = _inline(page, "early.js", source.scripts["early.js"])
    page = _inline(
        page, "preload.js", _with_build(source.scripts["preload.js"], id=build_id, preload=preload)
    )
    worker = _with_build(source.scripts["sw.js"], id=build_id, files=sorted(files))
    page = re.sub(r'="static/\w+/', f'="{app}', page)
    return files | {"index.html": page.encode(), "sw.js": worker.encode()}
