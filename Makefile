PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test lint schema

install: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

demo: install
	$(BIN)/storyline demo

# Tests that drive Chromium, Graphviz or npm's clients say so and skip where those are missing.
test: install
	if command -v npm >/dev/null; then $(MAKE) tests/clients/node_modules; fi
	$(BIN)/pytest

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
