PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python

.PHONY: demo test lint benchmark requirements

# Finds the events in the bundled example.
demo: .venv/installed
	$(BIN)/apollo run example/posts.jsonl --store example/store

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/sqlfluff lint sql

benchmark: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ONLY)

# Pins the newest versions that pyproject.toml allows.
requirements: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate --upgrade \
		--extra celery --group dev pyproject.toml --output-file requirements.txt

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/uv
	$(INSTALL) --constraint requirements.txt --editable .
	touch $@

.venv/installed-dev: pyproject.toml requirements.txt | $(BIN)/uv
	$(INSTALL) --requirement requirements.txt --editable .
	touch $@
