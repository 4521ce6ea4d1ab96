# Every target sets up its own environment in .venv the first time it runs.
PYTHON ?= python3
VENV ?= .venv
SUM ?= 14
SIDES ?= 7
ARGS ?=

PY := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)/python
# Fabric also installs a `fab` command, so call the module.
FAB := $(PY) -m fab
BASE := $(VENV)/.installed

.DEFAULT_GOAL := help
.PHONY: help setup wheel plates fairdie fairdice coupon test lint bench bench-tuned reference clean

help: ## List these targets
	@echo "make TARGET, with ARGS='--machine k40' and the like for further options"
	@echo
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-12s %s\n", $$1, $$2 }' Makefile

setup: $(BASE) ## Install the fab command in .venv

wheel: $(BASE) ## The prize wheel of configs/wheel.yaml
	$(FAB) wheel configs/wheel.yaml $(ARGS)

plates: $(BASE) ## The designer dice kit: make plates SUM=14
	$(FAB) plates --sum $(SUM) $(ARGS)

fairdie: $(BASE) ## A die to print: make fairdie SIDES=7
	$(FAB) fairdie --sides $(SIDES) --rolls data/rolls.csv $(ARGS)

fairdice: $(BASE) ## The d3 to the d12, all from one shape
	$(FAB) fairdie --sides 3-12 --rolls data/rolls.csv $(ARGS)

coupon: $(BASE) ## The test piece that measures your laser's kerf and fits
	$(FAB) coupon $(ARGS)

test: $(BASE)-test ## Run the tests
	$(PY) -m pytest -n auto --dist loadfile $(ARGS)

lint: $(BASE)-lint ## Run ruff on everything and mypy on the source
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy

bench: $(BASE)-test $(BASE)-peers ## Measure speed, and the fairness of 3 to 20 sides
	$(PY) benchmarks/commands.py
	$(PY) benchmarks/dice.py
	$(PY) benchmarks/reading.py
	$(PY) benchmarks/kit.py
	$(PY) benchmarks/rolling.py
	$(PY) benchmarks/predictor.py
	$(PY) benchmarks/grouping.py

bench-tuned: $(BASE) ## Tune dice and roll each four million times (slow)
	$(PY) benchmarks/tuned.py $(ARGS)

reference: $(BASE) ## Remake docs/config.md and docs/schema/ from the specs
	$(PY) docs/make_reference.py

clean: ## Remove the environment; results in output/ stay
	rm -rf $(VENV)

$(BASE): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "fab needs Python 3.11 or newer: run make PYTHON=python3.12, or the like")'
	$(PYTHON) -m venv $(VENV)
	@echo "Installing fab's libraries, once. This takes a few minutes."
	$(PY) -m pip install --quiet --disable-pip-version-check -e .
	@$(PY) -m compileall -q fab
	@touch $@

$(BASE)-%: $(BASE)
	$(PY) -m pip install --quiet --disable-pip-version-check -e '.[$*]'
	@touch $@
