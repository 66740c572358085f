name: Wheels

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: scripts/test.sh

  wheel:
    strategy:
      fail-fast: false
      matrix:
        runner:
          - ubuntu-24.04
          - ubuntu-24.04-arm
          - macos-15-intel
          - macos-15
          - windows-2025
          - windows-11-arm
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: cargo test --locked
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist --target-dir target/wheel
          manylinux: auto
      - name: Test the wheel
        if: matrix.runner != 'windows-11-arm'
        run: |
          python -m pip install --upgrade pip
          python -m pip install --group test dist/*.whl
          python -m pytest
      - name: Test the wheel, without pyarrow and python-sat, which have no such build
        if: matrix.runner == 'windows-11-arm'
        run: |
          python -m pip install pytest dist/*.whl
          python -m pytest tests/python/test_{released,general,jobs}.py
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.runner }}
          path: dist

  # Free-threaded Python cannot load an abi3 wheel. From 3.15 on, one abi3t wheel serves.
  free-threaded:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
        python: ["3.14t", "3.15t"]
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: PyO3/maturin-action@v1
        with:
          args: >-
            --release --locked --out dist
            --features python${{ matrix.python == '3.15t' && ',pyo3/abi3t-py315' || '' }}
            --interpreter python${{ runner.os == 'Linux' && matrix.python || '' }}
          manylinux: auto
      - name: Test the wheel, without the libraries that may lack such a build
        run: |
          python -m pip install pytest dist/*.whl
          python -m pytest tests/python/test_{released,general,jobs}.py
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.python }}-${{ matrix.runner }}
          path: dist

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      # From 26 on, pyarrow needs NumPy 2, but does not tell pip.
      - name: Test the sdist, with the oldest Python and NumPy
        run: |
          python -m pip install --upgrade pip
          python -m pip install --group test dist/*.tar.gz 'numpy==1.26.*' 'pyarrow<26'
          python -m pytest
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist
