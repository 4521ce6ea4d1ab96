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
UV := $(PY) -m uv
UV_VERSION := 0.13.15
BIOME_VERSION := 2.6.9
HAS_UV := $(VENV)/.uv-$(UV_VERSION)
LOCK := requirements.lock
INSTALL := $(UV) pip install --quiet --python $(PY) --constraints $(LOCK)
# uv writes no bytecode, and not every Python may write its own later. Nothing imports the libraries'
# tests, and a stray file of theirs that does not compile is no reason to stop.
COMPILE := $(PY) -m compileall -qq -j 0 -x 'site-packages.*\Wtests\W' fab $(VENV) || true

.DEFAULT_GOAL := help
.PHONY: help setup app wheel plates fairdie fairdice coupon quick test lint bench bench-tuned shapes \
	rolls reference lock clean

help: ## List these targets
	@echo "make TARGET, with ARGS='--machine k40' and the like for further options"
	@echo
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-12s %s\n", $$1, $$2 }' Makefile

setup: $(BASE) ## Install the fab command in .venv

app: $(BASE) ## Design in your browser
	$(FAB) app $(ARGS)

wheel: $(BASE) ## The prize wheel of configs/wheel.yaml
	$(FAB) wheel configs/wheel.yaml $(ARGS)

plates: $(BASE) ## The designer dice kit: make plates SUM=14
	$(FAB) plates --sum $(SUM) $(ARGS)

fairdie: $(BASE) ## A die to print: make fairdie SIDES=7
	$(FAB) fairdie --sides $(SIDES) $(if $(filter 7,$(SIDES)),--rolls data/rolls.csv) $(ARGS)

fairdice: $(BASE) ## A set to print: the d3 to the d12
	$(FAB) fairdie --sides 3-12 $(ARGS)

coupon: $(BASE) ## The test piece that measures your laser's kerf and fits
	$(FAB) coupon $(ARGS)

quick: $(BASE)-test ## Run the tests that are not marked slow
	$(PY) -m pytest -n auto --dist loadfile -m "not slow" $(ARGS)

test: $(BASE)-test ## Run all the tests
	$(PY) -m pytest -n auto --dist loadfile $(ARGS)

lint: $(BASE)-lint ## Run ruff, mypy and, with Node.js, Biome on the scripts in biome.jsonc
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy
	npx --yes @biomejs/biome@$(BIOME_VERSION) lint --error-on-warnings

bench: $(BASE)-test $(BASE)-peers ## Measure speed, and the fairness of the stored dice
	$(PY) benchmarks/first_run.py --against c1abd5e
	$(PY) benchmarks/design.py
	$(PY) benchmarks/app.py
	$(PY) benchmarks/classroom.py
	$(PY) benchmarks/commands.py
	$(PY) benchmarks/wheel.py
	$(PY) benchmarks/dice.py
	$(PY) benchmarks/reading.py
	$(PY) benchmarks/kit.py
	$(PY) benchmarks/rolling.py
	$(PY) benchmarks/predictor.py
	$(PY) benchmarks/grouping.py
	$(PY) benchmarks/stored_dice.py --rolls 200000

bench-tuned: $(BASE) ## Tune a d7 and a d13, and roll them afresh (slow)
	$(PY) benchmarks/tuned.py $(ARGS)

shapes: $(BASE) ## Search for the stored dice again, into output/shapes (about an hour)
	$(PY) benchmarks/make_shapes.py output/shapes $(ARGS)

rolls: $(BASE) ## Simulate data/rolls.csv again (about a minute)
	$(PY) benchmarks/make_rolls.py

reference: $(BASE) ## Remake docs/reference/config.md and docs/schema/ from the specs
	$(PY) docs/make_reference.py

lock: $(HAS_UV) ## Pin what pyproject.toml newly asks for; ARGS=--upgrade moves every pin
	$(UV) pip compile --quiet pyproject.toml --universal --all-extras --python-version 3.11 \
		--no-annotate --custom-compile-command "make lock" --output-file $(LOCK) $(ARGS)

clean: ## Remove the environment; results in output/ stay
	rm -rf $(VENV)

$(HAS_UV):
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "fab needs Python 3.11 or newer: run make PYTHON=python3.12, or the like")'
	$(PYTHON) -m venv $(VENV)
	$(PY) -m pip install --quiet --disable-pip-version-check uv==$(UV_VERSION)
	@touch $@

$(BASE): $(HAS_UV) pyproject.toml $(LOCK)
	@echo "Installing fab's libraries, once."
	$(INSTALL) -e .
	@$(COMPILE)
	@touch $@

$(BASE)-%: $(BASE)
	$(INSTALL) -e '.[$*]'
	@$(COMPILE)
	@touch $@
