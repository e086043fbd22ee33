# Needs Python 3.11 or newer and nothing else; everything is installed under .venv.
PYTHON ?= python3
BIN := .venv/bin
SOURCE := core color cypher graph lexicon ingest analysis names app
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --constraint constraints.txt

# The editable install links each file, so it is made again when the list of files changes.
FILES := $(shell find $(SOURCE) -type f -not -path '*/__pycache__/*' | sort | cksum | cut -d' ' -f1)

.PHONY: demo test lint bench reference pins

demo: .venv/app-$(FILES)
	@$(BIN)/versehue demo
	@echo "\nTo have the versehue command in this terminal, first type: . $(BIN)/activate"

# Each of the two workers has a Neo4j of its own, and takes whole files, whose tests may share state.
test: lint
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/bench
	$(BIN)/python -m benchmarks $(ONLY)

reference: .venv/dev
	$(BIN)/python docs/make_reference.py

pins: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		pyproject.toml --output-file constraints.txt

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

.venv/app-$(FILES): pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --reinstall-package versehue --config-settings-package versehue:editable_mode=strict --editable .
	@rm -f .venv/app-* && touch $@

.venv/dev .venv/bench: .venv/%: .venv/app-$(FILES)
	$(INSTALL) --requirements pyproject.toml --extra $*
	@touch $@
