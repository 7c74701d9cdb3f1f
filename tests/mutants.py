"""`make mutants`: runs mutmut over the rules and the ledger, in a copy of the code.

mutmut leaves decorated functions alone, so the copy has its decorators applied by assignment.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
WORK = ROOT / "mutants"
_DECORATED = re.compile(
    r"^( *)@(property|cache|lru_cache\(.*\))\n(\1def (\w+)\(.*\n(?:\1[ )].*\n|\n)*)", re.M
)
_CONFIGURATION = """[tool.mutmut]
source_paths = ["stormtable"]
only_mutate = ["stormtable/rules/*", "stormtable/game/ledger.py"]
also_copy = ["index.html", "forms", "builder"]
pytest_add_cli_args = ["--import-mode=importlib", "-p", "no:playwright", "-o", "pythonpath=."]
pytest_add_cli_args_test_selection = ["tests/game", "tests/rules"]
timeout_multiplier = 2.0
"""
_COLD_CACHES = """
from stormtable.rules.d20.odds import _reaching
from stormtable.rules.pool.odds import _ways

@pytest.fixture(autouse=True)
def cold_caches():
    _reaching.cache_clear()
    _ways.cache_clear()
"""

if __name__ == "__main__":
    shutil.rmtree(WORK, ignore_errors=True)
    skip = shutil.ignore_patterns("built", "__pycache__")
    shutil.copytree(ROOT / "py/stormtable", WORK / "stormtable", ignore=skip)
    for folder in ("tests", "forms", "builder"):
        shutil.copytree(ROOT / folder, WORK / folder, ignore=skip)
    shutil.copy(ROOT / "index.html", WORK)
    (WORK / "pyproject.toml").write_text(_CONFIGURATION)
    for path in (WORK / "stormtable/rules").rglob("*.py"):
        path.write_text(_DECORATED.sub(r"\3\1\4 = \2(\4)\n\n", path.read_text("utf-8")), "utf-8")
    # One failing example is enough to kill a mutant: it need not be the smallest.
    conftest = WORK / "tests/conftest.py"
    conftest.write_text(conftest.read_text().replace(", Phase.shrink", "") + _COLD_CACHES)
    for command in ("run", "results", "export-cicd-stats"):
        subprocess.run([Path(sys.executable).with_name("mutmut"), command], cwd=WORK, check=True)
    print((WORK / "mutants/mutmut-cicd-stats.json").read_text())
