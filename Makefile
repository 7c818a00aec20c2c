PYTHON ?= python3
BIN = .venv/bin
INSTALL = $(BIN)/pip install --quiet --disable-pip-version-check --editable
PYTEST = $(BIN)/pytest -q --numprocesses 2 --dist loadfile --no-loadscope-reorder

DEMO = --weapon ".22 Long Rifle" --weapon "9mm Parabellum" --weapon ".45 ACP" \
	--weapon ".44 Magnum" --weapon "5.56x45mm NATO" --weapon "7.62x39mm" \
	--weapon "12-gauge slug" --weapon sword --armour none --armour "kevlar vest"
OUTCOMES = $(BIN)/shootout compare $(DEMO) --given-hit --chart figures/outcomes.png --overwrite
RIFLES = --weapon AK-47 --armour none --range-m 5 --range-m 25 --range-m 100

.PHONY: demo figures lab test test-long test-end-to-end lint bench

demo: .venv/.core
	$(OUTCOMES)

figures: .venv/.core
	$(OUTCOMES) --format json > figures/outcomes.json
	$(BIN)/shootout compare --weapon ".44 Magnum" --armour none --given-hit --out-after-s 15 \
		--chart figures/deadliest.png --overwrite --format json > figures/deadliest.json
	$(BIN)/shootout compare --weapon 9mm --weapon AK-47 --armour none --armour "NIJ IIIA" \
		--given-hit --exact --overwrite --out examples/body-armour/vest.json
	$(BIN)/shootout compare --weapon 9mm --weapon ".44 Magnum" --weapon AK-47 --armour none \
		--armour "NIJ I" --armour "NIJ IIA" --armour "NIJ II" --armour "NIJ IIIA" \
		--armour "NIJ III" --armour "NIJ IV" --given-hit --exact \
		--overwrite --out examples/body-armour/grades.json
	$(BIN)/shootout compare --weapon 9mm --weapon AK-47 --armour "NIJ IIIA" \
		--armour "NIJ IIIA + helmet" --given-hit --exact --overwrite --out examples/body-armour/helmet.json
	$(BIN)/shootout fight --weapon 9mm --weapon AK-47 --armour none --armour "NIJ IIIA" \
		--armour "NIJ IV" --trials 20000 --overwrite --out examples/body-armour/shots.json
	$(BIN)/shootout duel --weapon 9mm --weapon AK-47 --armour none --shooter-armour "NIJ IIIA" \
		--shooter-armour "NIJ IV" --trials 20000 --overwrite --out examples/body-armour/duels.json
	$(BIN)/shootout report examples/body-armour/post.md --overwrite --out examples/body-armour
	$(BIN)/shootout tactics $(RIFLES) --trials 10000 --training 10000 \
		--overwrite --out examples/tactics/rifles.json
	$(BIN)/shootout duel $(RIFLES) --pin ally.burst=1 --trials 10000 \
		--overwrite --out examples/tactics/single-shots.json
	$(BIN)/shootout tactics --weapon 9mm --armour "NIJ IIIA" --range-m 5 --trials 10000 --training 10000 \
		--overwrite --out examples/tactics/vests.json
	$(BIN)/shootout report examples/tactics/post.md --overwrite --out examples/tactics
	$(BIN)/python docs/refresh.py
	$(BIN)/python docs/build_reference.py

lab: .venv/.lab
	@# The whole folder is served, so that the notebooks' links to docs/ open.
	$(BIN)/jupyter lab --notebook-dir=. --LabApp.default_url=/lab/tree/notebooks

test: .venv/.dev
	$(PYTEST) -m "not long and not end_to_end"

test-long: .venv/.dev
	$(PYTEST) -m "long and not end_to_end"

test-end-to-end: .venv/.dev
	$(PYTEST) -m end_to_end

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	PYTHONPATH=tests $(BIN)/python benchmarks/run.py $(ONLY)

.venv/.core: pyproject.toml
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

.venv/.lab .venv/.dev: .venv/.%: .venv/.core
	$(INSTALL) ".[$*]"
	touch $@
