PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint check docs wheel platforms windows firefox snapshots pictures puzzles balance train retune bench

play: .venv/play
	@$(BIN)/conflict $(ARGS)

test: .venv/dev
	$(BIN)/pytest -q -n 2 -rfEs $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check: lint test

wheel: .venv/dev
	$(BIN)/python -m tests.tools.installed $(ARGS)

platforms: .venv/dev
	$(BIN)/python -m tests.tools.platforms

windows: .venv/dev
	$(BIN)/python -m tests.tools.windows $(ARGS)

firefox: .venv/firefox
	$(BIN)/pytest -q tests/server/page/firefox.py $(ARGS)

docs: .venv/dev
	$(BIN)/conflict rules --markdown > .venv/rules.md && mv .venv/rules.md docs/rules.md

snapshots: .venv/dev
	$(BIN)/pytest -q -n 2 -k snapshot --snapshot-update

puzzles: .venv/dev
	$(BIN)/python -m conflict_tui.conflict2026.puzzles.finder $(ARGS)

pictures: .venv/dev
	$(BIN)/python -m tests.tools.pictures $(ARGS)

balance: .venv/dev
	$(BIN)/python -m tests.tools.balance.report $(ARGS)

train: .venv/dev
	$(BIN)/python -m conflict_tui.training teach $(ARGS)

retune: .venv/dev
	$(BIN)/python -m conflict_tui.training measure --tune 8000 --deals 30 --level hard $(ARGS)

bench: .venv/bench
	$(BIN)/python -m tests.tools.benchmarks $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Conflict needs Python 3.11 or newer. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/play: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e .
	@touch $@

.venv/dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e '.[dev,train,web]'
	@touch $@ .venv/play

.venv/bench .venv/firefox: .venv/dev
	$(BIN)/pip install -q -e '.[$(@F)]'
	@touch $@
