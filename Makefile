PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo quick test kafka lint install

demo: .venv/.installed
	@$(BIN)/standfirst demo

# Every test that needs no broker, trainer or deployment tool.
quick: .venv/.installed-dev
	$(BIN)/pytest -m "not slow" --numprocesses 2

# Three processes suit two cores, since the Kafka tests spend much of their time waiting.
test: .venv/.installed-dev
	$(BIN)/pytest --numprocesses 3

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
