"""The licences of what the site ships, gathered from the packages themselves."""

from importlib.metadata import distribution
from pathlib import Path

from builder.runtime import LIBRARIES, BuildError

_FROM_NPM = (
    "@pyscript/core",
    "idb",
    "idiomorph",
    "mqtt",
    "@noble/ciphers",
    "@fontsource/barlow-semi-condensed",
)


def _licence_of(library: str) -> str:
    for file in distribution(library).files or ():
        if file.name.upper().startswith("LICENSE"):
            return file.read_text(encoding="utf-8")
    raise BuildError(f"{library} came without its licence.")


def text(root: Path, modules: Path) -> str:
    parts = {name: (root / name).read_text(encoding="utf-8") for name in ("NOTICES.md", "LICENSE")}
    parts |= {
        name: next((modules / name).glob("LICENSE*")).read_text("utf-8") for name in _FROM_NPM
    }
    parts |= {name: _licence_of(name) for name in LIBRARIES}
    return (
        "\n\n".join(f"== {name} ==\n\n{licence.strip()}" for name, licence in parts.items()) + "\n"
    )
