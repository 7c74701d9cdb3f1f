"""The one build, which serves running, testing and the wheel."""

import shutil
from pathlib import Path

from builder import hosted, single, source
from builder.runtime import BuildError

ROOT = Path(__file__).parent.parent
IN_PACKAGE = Path("py/stormtable/site/built")


def build(root: Path, target: Path) -> None:
    if any(target.glob("*")) and not any(target.glob("runtime-*")):
        raise BuildError(f"{target} holds something other than a build. Choose an empty folder.")
    parts = source.read(root)
    files = hosted.build(parts)
    files |= {"stormtable.html": single.build(parts), "NOTICES.txt": parts.notices.encode()}
    shutil.rmtree(target, ignore_errors=True)
    for name, data in files.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(data)
