PYTHON ?= python3
BIN := .venv/bin
# The tests start many processes, and without bytecode each would compile the source.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo quick test lint catalogue reference package site

demo: .venv/.product
	@$(BIN)/drawodds odds doudizhu "bombs >= 1"
	@echo
	@$(BIN)/drawodds chiitoitsu examples/seven-pairs.txt

test: .venv/.tools
	$(BIN)/python -m pytest -n 2 --dist loadfile

quick: .venv/.tools
	$(BIN)/python -m pytest -n 2 --dist worksteal -m "not slow"

# JavaScript is checked once it opens with this line.
CHECKED_JS = $(shell grep -rlx --include="*.js" "// @ts-check" src)

lint: .venv/.tools node_modules/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	@npx biome ci --error-on-warnings $(CHECKED_JS)
	npx tsc

catalogue: .venv/.tools
	$(BIN)/python -m tests.helpers.catalogue

reference: .venv/.tools
	$(BIN)/python -m tests.helpers.reference

site: .venv/.product
	@$(BIN)/python -m drawodds.site site --cards "$$CARDS"

package: .venv/.tools
	bash .ci/package

$(BIN)/python:
	@$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml | $(BIN)/python
	@echo "Installing drawodds and its extras into .venv" >&2
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[all]"
	@touch $@

.venv/.tools: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@ .venv/.product

node_modules/.tools: package.json
	npm install --silent
	@touch $@
