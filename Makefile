PYTHON ?= python3
BIN := .venv/bin

# Tests run side by side, so a thread that has nothing to do must sleep instead of spin.
PYTEST := OMP_WAIT_POLICY=passive OPENBLAS_NUM_THREADS=1 $(BIN)/pytest

.PHONY: demo quick test kafka lint install

demo: .venv/.installed
	@$(BIN)/standfirst demo

# Every test that needs no broker, trainer, download or deployment tool.
quick: .venv/.installed-dev
	$(PYTEST) -m "not slow" --numprocesses 2

# Three processes suit two cores, since the Kafka tests spend much of their time waiting.
test: .venv/.installed-dev
	$(PYTEST) --numprocesses 3

kafka: .venv/.installed
	$(BIN)/python deploy/kafka/broker.py

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/.installed

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14) and "standfirst needs Python 3.11 to 3.13: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv. The first time takes some minutes: on Linux, torch is a 3 GB download."
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

.venv/.installed-dev: .venv/.installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev,msk,pos,registry,transformers]'
	@touch $@
