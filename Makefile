# Each target makes the virtual environment that it needs, so any of them works alone on a fresh clone.
PYTHON ?= python3
BIN = .venv/bin
INSTALL = @echo "Installing into .venv; the first time, this takes a minute." && \
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

CATALOGUES = $(patsubst %.po,%.mo,$(wildcard bot/text/locales/*.po))

.PHONY: run demo test lint strings screenshots soak bench bench-players

run: .venv/.run $(CATALOGUES)
	$(BIN)/adut run

demo: .venv/.demo $(CATALOGUES)
	$(BIN)/adut demo

test: .venv/.test $(CATALOGUES)
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/.test .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

strings: .venv/.run
	$(BIN)/python -m tools.catalogues

screenshots: .venv/.test $(CATALOGUES)
	$(BIN)/python -m tests.browser.screenshots

soak: .venv/.test $(CATALOGUES)
	$(BIN)/python -m tests.soak

bench: .venv/.test $(CATALOGUES)
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.league
	$(BIN)/python -m benchmarks.waiting

bench-players: .venv/.test
	$(BIN)/python -m benchmarks.players
	$(BIN)/python -m benchmarks.players.blunders
	$(BIN)/python -m benchmarks.players.times
	$(BIN)/python -m benchmarks.players.review

# Installing compiles them too; this is for a .po file that has changed since.
%.mo: %.po
	$(BIN)/pybabel -q compile --locale $(notdir $*) --input-file $< --output-file $@

# pip comes last, so an environment that was left half made is made again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Adut needs Python 3.11 or later; name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e .
	@touch $@

.venv/.%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e ".[$*]"
	@touch $@
