"""The page as one text: `index.html`, with each view's section from `forms/`."""

from pathlib import Path

_FORMS = "<!-- forms/*.html -->"


def assembled(root: Path) -> str:
    before, after = (root / "index.html").read_text("utf-8").split(_FORMS)
    forms = (path.read_text("utf-8") for path in sorted(root.glob("forms/*.html")))
    return before + "".join(forms) + after
