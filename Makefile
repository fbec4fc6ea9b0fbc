# Every target sets up what it needs in .venv. All that it asks for is Python 3.10+ and Rust.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
WHEEL_TARGETS ?= x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu

export VIRTUAL_ENV := $(abspath $(VENV))
export PATH := $(VIRTUAL_ENV)/bin:$(PATH)

# Runs a command, and shows its output only if it fails. maturin's --quiet silences cargo alone, and
# not maturin itself or the pip that it calls.
quietly = output=$$($(1) 2>&1) || { printf '%s\n' "$$output" >&2; exit 1; }

.PHONY: demo test test-rust test-python test-tuning lint lint-rust lint-python bench soak mutate train wheels check-install build

demo: build
	@$(BIN)/forehand bench

test: test-python test-rust

test-rust:
	cargo test --locked --workspace --exclude forehand-python

# Apart from the others, because the feature has every crate built again.
test-tuning:
	cargo test --locked -p forehand-train --features tuning --lib

test-python: $(VENV)/test.stamp
	$(MAKE) build
	$(BIN)/pytest -q -rs

lint: lint-rust lint-python

lint-rust:
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo clippy --locked -p forehand-train -p forehand-search --features forehand-train/tuning --all-targets -- -D warnings

lint-python: $(VENV)/lint.stamp $(VENV)/test.stamp build
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest forehand._native --allowlist scripts/stubtest-allowlist.txt

# The rows for one thread would otherwise get NumPy's other threads too.
bench: $(VENV)/bench.stamp build
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -rs benches --benchmark-quiet --write-docs

soak: $(VENV)/test.stamp build
	$(BIN)/python scripts/soak.py

mutate: $(VENV)/test.stamp
	$(BIN)/python scripts/mutate.py

# The trainer stays on this machine, so it may use all of its instructions.
train: $(VENV)/base.stamp build
	$(if $(GAME),,$(error name a game, as in make train GAME=euchre))
	RUSTFLAGS="-C target-cpu=native" cargo run --release --locked --target-dir target/train \
	  -p forehand-train --bin train_network -- $(GAME) $$($(BIN)/python scripts/presets.py $(GAME)) $(ARGS)

wheels: $(VENV)/wheels.stamp
	scripts/wheels.sh $(WHEEL_TARGETS)

check-install: $(VENV)/base.stamp
	scripts/check-install.sh wheel sdist git

build: $(VENV)/base.stamp
	@echo "Building forehand. The first build takes a few minutes."
	@$(call quietly,$(BIN)/maturin develop --release --locked --quiet)

$(VENV)/base.stamp:
	@echo "Making a virtual environment in $(VENV)."
	@$(PYTHON) -m venv $(VENV)
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check "maturin>=1.9.4,<2"
	@touch $@

$(VENV)/%.stamp: pyproject.toml $(VENV)/base.stamp
	@echo "Building forehand, and installing its $* extra."
	@$(call quietly,$(BIN)/maturin develop --release --locked --quiet --extras $*)
	@touch $@
