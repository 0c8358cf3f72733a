# Each target sets up what it needs in .venv. Pass flags with ARGS, as in: make sim ARGS="--game password"

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# The virtual Pi's tests spend most of their time waiting, so more workers than cores pays.
PYTEST := $(BIN)/pytest --numprocesses 6

.PHONY: party sim card test test-all system-test lint bench case

party: $(VENV)/has-box
	$(BIN)/sandless-sim --no-window --web 8000 $(ARGS)

sim: $(VENV)/has-sim
	$(BIN)/sandless-sim $(ARGS)

card: $(VENV)/has-box
	$(BIN)/sandless card $(ARGS)

test: $(VENV)/has-dev
	$(PYTEST) --dist worksteal -m "not slow" $(ARGS)

# Adds the browsers, the case, power cuts and kills, and then repeats `make test` on a newer Python.
test-all: $(VENV)/has-dev
	$(PYTEST) --dist loadgroup $(ARGS)
	.ci/check-newer-python

# Boots the installed box under QEMU. It needs root, and docs/install.md lists the packages.
system-test: $(VENV)/has-dev
	SANDLESS_SYSTEM_TEST=1 $(BIN)/pytest --verbose --exitfirst tests/system $(ARGS)

lint: $(VENV)/has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/has-dev
	@$(BIN)/python -m bench $(ARGS)

case: $(VENV)/has-case
	$(BIN)/python -m case $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("sandless needs Python 3.11 or later. Name one with PYTHON=, or use uv as the README says.")'
	$(PYTHON) -m venv $(if $(wildcard $(VENV)/pyvenv.cfg),--clear) $(VENV)

$(VENV)/has-box: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

$(VENV)/has-sim: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[sim]'
	@touch $@

$(VENV)/has-case: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[case]'
	@touch $@

# The Pi's libraries build only on Linux, and not on every one. Without them their tests are skipped.
$(VENV)/has-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[sim,case,dev]'
	@$(INSTALL) --editable '.[pi]' >$(VENV)/pi.log 2>&1 || echo "No virtual Pi here: $(VENV)/pi.log says why."
	@touch $@ $(VENV)/has-box $(VENV)/has-sim $(VENV)/has-case
