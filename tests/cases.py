"""The worked cases, for the tests of the core and of the page."""

import tomllib
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"
CASES = tomllib.loads((FIXTURES / "cases.toml").read_text("utf-8"))["cases"]


def check(case, outputs, alerts):
    """`outputs` are those that have a value."""
    expected = {name: value for name, value in case.items() if name not in ("link", "waits")}
    if "error" in case:
        assert case["error"] in " ".join(alerts).lower()
        assert outputs == {}
    else:
        assert alerts == []
        assert {name: outputs.get(name) for name in expected} == expected
        assert not outputs.keys() & set(case.get("waits", "").split())
