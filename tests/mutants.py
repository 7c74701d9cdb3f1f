"""`make mutants`: runs mutmut over the rules, the game and the menus, in a copy of the code.

All of it takes hours. `python -m tests.mutants game --one-in 230 --seed 1` tries a sample.
The simulations are left out: they are slow, and a mutant should fall to a test that knows the right
value. So are the tests that need the built site.
mutmut leaves decorated functions alone, so the copy has its decorators applied by assignment.
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
WORK = ROOT / "mutants"
_DECORATED = re.compile(
    r"^( *)@(property|cache|lru_cache\(.*?\))(?: +#.*)?\n(\1def (\w+)\(.*\n(?:\1[ )].*\n|\n)*)",
    re.M,
)
_CONFIGURATION = """[tool.mutmut]
source_paths = ["stormtable"]
only_mutate = {patterns}
also_copy = ["index.html", "forms", "builder"]
pytest_add_cli_args = ["--import-mode=importlib", "-p", "no:playwright", "-o", "pythonpath=."]
pytest_add_cli_args_test_selection = {selection}
timeout_multiplier = 5.0

[tool.pytest.ini_options]
markers = ["dealt"]
"""
_LEFT_OUT = (
    "test_any_*.py",
    "test_faults.py",
    "test_guards.py",
    "test_merging_model.py",
    "test_random_*.py",
    "test_relays.py",
    "test_serving.py",
)
_TESTS_LEFT_OUT = ("random_play", "any_play", "at_random", "test_links.py", "of_the_stated_size")
_COLD_CACHES = """
from stormtable.game.characters.weapon_skills import _by_name
from stormtable.game.fight.figures import _figure
from stormtable.game.systems.d20.action import _setup
from stormtable.game.systems.system import system_named
from stormtable.rules.d20.dice import read
from stormtable.rules.d20.odds import _reaching
from stormtable.rules.deck import _number_of
from stormtable.rules.pool.odds import _ways

@pytest.fixture(autouse=True)
def cold_caches():
    for cached in (_by_name, _figure, _setup, system_named, read, _reaching, _number_of, _ways):
        cached.cache_clear()
"""
# mutmut has no option for a sample. Functions without a mutant are left as they are, and run fast.
_SAMPLING_MUTMUT = """import random
from mutmut.__main__ import cli
from mutmut.mutation import file_mutation

def sampled(filename, *rest, every=file_mutation.create_mutations):
    module, mutations, *ignored = every(filename, *rest)
    dice = random.Random(filename + "{seed}")
    return module, [each for each in mutations if dice.randrange({one_in}) == 0], *ignored

file_mutation.create_mutations = sampled
if __name__ == "__main__":
    cli()
"""


def copy_the_code(packages):
    shutil.rmtree(WORK, ignore_errors=True)
    skip = shutil.ignore_patterns("built", "__pycache__", *_LEFT_OUT)
    shutil.copytree(ROOT / "py/stormtable", WORK / "stormtable", ignore=skip)
    for folder in ("tests", "forms", "builder"):
        shutil.copytree(ROOT / folder, WORK / folder, ignore=skip)
    shutil.copy(ROOT / "index.html", WORK)
    patterns = [f"stormtable/{package}/*" for package in packages]
    folders = dict.fromkeys((*packages, "game", "menus", "wording", "ui", "live"))
    wanted = f"not ({' or '.join(_TESTS_LEFT_OUT)})"
    selection = ["-k", wanted, *(f"tests/{folder}" for folder in folders)]
    configuration = _CONFIGURATION.format(patterns=patterns, selection=selection)
    (WORK / "pyproject.toml").write_text(configuration)
    for path in (path for each in packages for path in (WORK / "stormtable" / each).rglob("*.py")):
        path.write_text(_DECORATED.sub(r"\3\1\4 = \2(\4)\n\n", path.read_text("utf-8")), "utf-8")
    # One failing example is enough to kill a mutant: it need not be the smallest.
    conftest = WORK / "tests/conftest.py"
    conftest.write_text(conftest.read_text().replace(", Phase.shrink", "") + _COLD_CACHES)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="*", default=["rules", "game", "menus"])
    parser.add_argument("--one-in", type=int, default=1, help="try one mutant in so many")
    parser.add_argument("--seed", type=int, default=0, help="chooses the sample")
    parser.add_argument("--cores", help="how many to use, if not all")
    options = parser.parse_args()
    copy_the_code(options.packages)
    (WORK / "sample.py").write_text(_SAMPLING_MUTMUT.format(**vars(options)))
    run = ["run", "--max-children", options.cores] if options.cores else ["run"]
    for command in (run, ["results"], ["export-cicd-stats"]):
        subprocess.run([sys.executable, "-P", "sample.py", *command], cwd=WORK, check=True)
    print((WORK / "mutants/mutmut-cicd-stats.json").read_text())
