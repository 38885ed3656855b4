PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PEERS := $(VENV)-bench
RESTATE := @restatedev/restate-server-linux-x64@1.7.12
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --constraint constraints.txt

# Tests start hundreds of processes, and each would otherwise compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: chaos simulate mutants demo shop test test-slow lint pins bench bench-pins

demo: $(VENV)/.base
	$(BIN)/python examples/checkout.py

shop: $(VENV)/.dev
	$(BIN)/python -m examples.shop $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest -q -n 3 $(ARGS)

test-slow: $(VENV)/.dev
	$(BIN)/pytest -q -n 2 -m slow $(ARGS)

# Peers that cannot be installed are skipped.
bench: $(VENV)/.dev
	-$(if $(findstring --no-peers,$(ARGS)),,@$(MAKE) --silent $(PEERS)/.peers)
	@$(BIN)/python -m bench $(ARGS)

bench-pins: $(VENV)/.base
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --group bench \
		--no-header --no-annotate -o bench/constraints.txt

$(PEERS)/.peers: bench/constraints.txt | $(VENV)/.base
	$(BIN)/uv venv --quiet --allow-existing --python $(BIN)/python $(PEERS)
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(PEERS)/bin/python \
		--constraint bench/constraints.txt --group bench
	-npm install --silent --ignore-scripts --no-audit --no-fund --prefix $(PEERS) $(RESTATE)
	touch $@

chaos: $(VENV)/.dev
ifdef SEED
	$(BIN)/python -m tests.chaos $(or $(ON),sqlite) $(SEED)
else
	$(BIN)/pytest -q -m "slow or not slow" tests/chaos
endif

simulate: $(VENV)/.dev
	@$(BIN)/python -m tests.simulation $(or $(SEED),$(SEEDS))

mutants: $(VENV)/.dev
	$(BIN)/pytest -q -s -m slow tests/mutants

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pins: $(VENV)/.base
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras \
		--group test --group lint --no-header --no-annotate pyproject.toml -o constraints.txt

$(VENV)/.base: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt uv
	$(INSTALL) --editable .
	touch $@

$(VENV)/.dev: $(VENV)/.base
	$(INSTALL) --editable . --requirement pyproject.toml --all-extras --group test --group lint
	touch $@
