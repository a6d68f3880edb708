VERSION := $(shell cat .python-version)
PYTHON ?= python$(VERSION)
BIN := .venv/bin

.PHONY: install demo test test-faults lint schema

install: .venv/installed

# Named for the version, so that a .venv of another one is made again.
.venv/python-$(VERSION):
	@$(PYTHON) -c 'import ensurepip, sys; sys.exit(not sys.version.startswith("$(VERSION)."))' 2>/dev/null || { \
	    echo 'Storyline needs Python $(VERSION) with venv: get it from python.org or with `uv python install $(VERSION)`, or name yours with `make PYTHON=PATH`.' >&2; \
	    exit 1; }
	$(PYTHON) -m venv --clear .venv
	touch $@

.venv/installed: .venv/python-$(VERSION) pyproject.toml
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

demo: install
	$(BIN)/storyline demo

# Tests that drive Chromium, Graphviz or npm's clients say so and skip where those are missing.
test: install
	if command -v npm >/dev/null; then $(MAKE) tests/clients/node_modules; fi
	$(BIN)/pytest --ignore tests/faults

# These kill programs and fill disks, which takes longer.
test-faults: install
	$(BIN)/pytest tests/faults

tests/clients/node_modules: tests/clients/package.json
	npm install --silent --no-package-lock --no-audit --no-fund --prefix tests/clients
	touch $@

schema: install
	$(BIN)/python -c 'from storyline.api.schema import schema; print(schema)' > schema.graphql

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
