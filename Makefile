# Every target sets up its own environment in .venv the first time it runs.
WINDOWS := $(filter Windows_NT,$(OS))
PYTHON ?= $(if $(WINDOWS),py,python3)
VENV ?= .venv
SUM ?= 14
SIDES ?= 7
SYSTEMS ?= windows mac linux
ARGS ?=

PY := $(VENV)/$(if $(WINDOWS),Scripts,bin)/python
# Fabric also installs a `fab` command, so call the module.
FAB := $(PY) -m fab
# install/set_up.py writes a file like .installed-test for each part that it has installed.
INSTALLED := $(VENV)/.installed
BASE := $(INSTALLED)-fab
UV := $(PY) -m uv
BIOME_VERSION := 2.6.9
LOCK := requirements.lock

.DEFAULT_GOAL := help
.PHONY: help setup app wheel plates fairdie fairdice coupon quick test lint bench bench-tuned shapes \
	rolls reference locale lock clean bundle try-linux try-windows bench-bundle

help: ## List these targets
	@$(PYTHON) install/list_targets.py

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

quick: $(INSTALLED)-test ## Run the tests that are not marked slow
	$(PY) -m pytest -n auto --dist loadfile -m "not slow" $(ARGS)

test: $(INSTALLED)-test ## Run all the tests
	$(PY) -m pytest -n auto --dist loadfile $(ARGS)

lint: $(INSTALLED)-lint ## Run ruff, mypy and, with Node.js, Biome on the scripts in biome.jsonc
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy
	npx --yes @biomejs/biome@$(BIOME_VERSION) lint --error-on-warnings

bench: $(INSTALLED)-test $(INSTALLED)-peers ## Measure speed, and the fairness of the stored dice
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
	$(PY) benchmarks/stored_dice.py
	$(PY) benchmarks/stored_dice.py --symmetric

bench-tuned: $(BASE) ## Tune a d7 and a d13, and roll them afresh (slow)
	$(PY) benchmarks/tuned.py $(ARGS)

shapes: $(BASE) ## Search for the steady dice again, with their rolls.csv, into output/shapes (slow)
	$(PY) benchmarks/make_shapes.py output/shapes $(ARGS)

rolls: $(BASE) ## Simulate data/rolls.csv again (about a minute)
	$(PY) benchmarks/make_rolls.py

reference: $(BASE) ## Remake docs/reference/config.md and docs/schema/ from the specs
	$(PY) docs/make_reference.py

locale: $(BASE) ## Update the catalogues in fab/locale/ from the code; ARGS=it starts Italian
	$(PY) -m translations $(ARGS)

lock: $(INSTALLED)-uv ## Pin what pyproject.toml newly asks for; ARGS=--upgrade moves every pin
	$(UV) pip compile --quiet pyproject.toml --universal --all-extras --python-version 3.11 \
		--no-annotate --custom-compile-command "make lock" --output-file $(LOCK) $(ARGS)

bundle: $(INSTALLED)-uv ## Zip fab with its own Python, for each system: make bundle SYSTEMS=linux
	$(PY) -m install.bundle $(SYSTEMS)

try-linux: $(BASE) ## Build the Linux bundle, start it, and make every job through its page's calls
	$(PY) -m install.bundle linux
	$(PY) -m install.bundle.trial linux

try-windows: try-linux ## The same for Windows, under Wine, and compare the sheets with Linux's
	$(PY) -m install.bundle windows
	$(PY) -m install.bundle.trial windows --compare linux

bench-bundle: $(BASE) ## Measure the size and the start of the bundles in dist/
	$(PY) -m benchmarks.bundle

clean: ## Remove the environment; results in output/ stay
	$(PYTHON) -c "import shutil; shutil.rmtree(r'$(VENV)', ignore_errors=True)"

$(INSTALLED)-uv: install/set_up.py
	@$(PYTHON) install/set_up.py uv --venv $(VENV)

$(BASE): install/set_up.py pyproject.toml $(LOCK) | $(INSTALLED)-uv
	@$(PYTHON) install/set_up.py fab --venv $(VENV)

$(INSTALLED)-%: $(BASE)
	@$(PYTHON) install/set_up.py $* --venv $(VENV)
