PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: run play test test-slow test-training train lint types pins

run: .venv/product
	@$(BIN)/sevenstud serve $(ARGS)

play: .venv/product
	@$(BIN)/sevenstud play $(ARGS)

test: .venv/dev
	$(BIN)/pytest -n auto --dist worksteal -m "not slow and not training" $(ARGS)

# Browser, crash and command tests, and long matches. Those that need a browser or npm skip without them.
test-slow: .venv/dev $(if $(shell command -v npm),node_modules)
	$(BIN)/pytest -n auto --dist worksteal -m slow $(ARGS)

# These need PyTorch, which is large, so the other targets do without it.
test-training: .venv/training
	$(BIN)/mypy training
	$(BIN)/pytest -m training $(ARGS)

train: .venv/training
	$(BIN)/python -m training train .cache/training $(ARGS)

lint: .venv/dev node_modules
	npm run --silent lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

# Run it after changing a route or a model: it rewrites the OpenAPI document and the page's types.
types: .venv/dev node_modules
	$(BIN)/python scripts/openapi.py tests/compat/openapi.json
	node scripts/types.js

# Needs uv. Run it after changing the dependencies in pyproject.toml.
pins:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet -o constraints.txt

node_modules: package-lock.json
	npm ci --silent
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/product: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing sevenstud into .venv ..."
	@$(INSTALL) -e .
	@touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e ".[dev]"
	@touch $@ .venv/product

.venv/training: .venv/dev
	$(INSTALL) "pip>=25.1"
	$(INSTALL) --group training
	@touch $@
