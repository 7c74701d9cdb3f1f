"""The page as one text: `index.html`, with each view's section from `forms/`."""

import re
from pathlib import Path

_FORMS = "<!-- forms/*.html -->"
_PART = re.compile(r"<!-- (parts/[\w-]+\.html) -->")


def form_text(path: Path) -> str:
    """A view's section, with each `<!-- parts/NAME.html -->` replaced by that file."""
    return _PART.sub(
        lambda found: (path.parent / found[1]).read_text("utf-8").strip(), path.read_text("utf-8")
    )


def assembled(root: Path) -> str:
    before, after = (root / "index.html").read_text("utf-8").split(_FORMS)
    forms = map(form_text, sorted(root.glob("forms/*.html")))
    return before + "".join(forms) + after
