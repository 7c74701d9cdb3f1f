"""`python -m builder [DIR]`: builds into DIR, or into the package, where the command finds it."""

import sys
from pathlib import Path

from builder.runtime import BuildError
from builder.site import IN_PACKAGE, ROOT, build

try:
    build(ROOT, Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / IN_PACKAGE)
except BuildError as error:
    sys.exit(f"builder: {error}")
