PYTHON ?= python3
BIN = .venv/bin
READY = .venv/.ready

DEMO = --weapon ".22 Long Rifle" --weapon "9mm Parabellum" --weapon ".45 ACP" \
	--weapon ".44 Magnum" --weapon "5.56x45mm NATO" --weapon "7.62x39mm" \
	--weapon "12-gauge slug" --weapon sword --armour none --armour "kevlar vest"

.PHONY: demo test lint bench

demo: $(READY)
	$(BIN)/shootout compare $(DEMO) --armour "NIJ IIA" --armour "NIJ IV" \
		--target civilian --target average --target elite
	$(BIN)/shootout compare $(DEMO) --given-hit --chart figures/outcomes.png

test: $(READY)
	$(BIN)/pytest -q

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(READY)
	$(BIN)/python benchmarks/run.py $(ONLY)

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@
