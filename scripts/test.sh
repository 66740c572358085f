#!/usr/bin/env bash
# Sets up .venv, then runs every check and test. Needs only Rust and Python 3.11 or later.
# Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

[ -d .venv ] || "${PYTHON:-python3}" -m venv .venv
# maturin refuses to choose between the venv and an active conda environment.
unset CONDA_PREFIX
# shellcheck disable=SC1091
if [ -d .venv/Scripts ]; then . .venv/Scripts/activate; else . .venv/bin/activate; fi

step() {
  printf '\n== %s\n' "$*"
  "$@"
}

export PIP_QUIET=1
# A venv made by uv has no pip, and dependency groups need pip 25.1.
step python -m ensurepip >/dev/null
step python -m pip install 'pip>=25.1'
step python -m pip install --group dev
step maturin develop --release --locked

step cargo fmt --check
step cargo clippy --locked --all-targets --all-features -- -D warnings
step ruff check
step ruff format --check
step mypy
step lint-imports
step cargo test --locked
step python -m pytest "$@"
