PYTHON ?= python3
BIN := .venv/bin
FUZZ_SECONDS ?= 180

.PHONY: run table quick test test-elsewhere setup build bench screenshots fuzz mutants

run: build
	$(BIN)/stormtable serve $(if $(PORT),--port $(PORT))

# The page and a relay, for the phones in the room.
table: build .venv/has-relay
	$(BIN)/stormtable serve --relay --host $(HOST) $(if $(PORT),--port $(PORT))

quick: .venv/has-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q -n auto --maxprocesses 4 -m "not slow and not hypothesis" tests

test: setup build
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run --silent check
	$(BIN)/pytest -q -n auto --maxprocesses 4 tests
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadgroup e2e --ignore e2e/elsewhere

# Needs Debian's firefox-esr, webkit2gtk-driver, xvfb, nginx-light and mosquitto, and conda-forge's
# mosquitto, as .ci/run installs them.
test-elsewhere: setup build
	xvfb-run -a $(BIN)/pytest -q e2e/elsewhere

setup: .venv/has-test
	$(BIN)/python -m e2e.chromium

build: .venv/has-site
	$(BIN)/python -m builder

bench: setup build
	$(BIN)/python -m bench $(ONLY)

screenshots: setup build
	$(BIN)/python -m e2e.screenshots

fuzz: setup .venv/has-fuzz
	$(BIN)/python -m tests.fuzz $(FUZZ_SECONDS)

mutants: setup .venv/has-mutants
	$(BIN)/python -m tests.mutants $(ONLY)

$(BIN)/python:
	$(PYTHON) -m venv .venv

# One for each set of optional dependencies in pyproject.toml.
.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
