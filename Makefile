PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint benchmark

# The example has a fault on purpose, and a grade other than a pass is exit status 1.
demo: .venv/.installed
	@$(BIN)/pam grade examples/hangman/faulty || test $$? -eq 1

test: .venv/.dev
	$(BIN)/python -m pytest -n auto --dist loadgroup

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: .venv/.installed
	$(BIN)/python benchmarks/run.py

.venv/.installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint requirements.txt --editable .
	$(BIN)/python -m compileall -q pam
	@touch $@

.venv/.dev: .venv/.installed
	$(BIN)/python -m pip install --quiet --constraint requirements.txt --editable '.[dev]'
	@touch $@
