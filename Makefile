PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup run test lint

run: .venv/for-running
	$(BIN)/kawa run --or-demo

setup: .venv/for-running
	$(BIN)/kawa setup

test: lint
	$(BIN)/pytest -n 3 --dist worksteal

lint: .venv/for-testing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/for-running: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/for-testing: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[test]'
	touch $@
