"""Builds the site when a wheel is built, so that the wheel needs neither Node nor a network."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # A checkout is built by `python -m builder`, after every change.
        sys.path.insert(0, self.root)
        from builder.runtime import BuildError
        from builder.site import IN_PACKAGE, build

        try:
            build(Path(self.root), Path(self.root) / IN_PACKAGE)
        except BuildError as error:
            raise SystemExit(f"Cannot build the Stormtable wheel: {error}") from error
