name: CI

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
    runs-on: ubuntu-latest
    # The browser tests use Debian's builds of Chromium and Firefox.
    container: rust:1.95-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: apt-get update && apt-get install -y python3-venv
      - run: rustup component add clippy rustfmt
      - run: .ci/run

  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Find the kernel in Scripts, where pip puts programs on Windows
        if: runner.os == 'Windows'
        run: sed -i 's|/bin/stackbook|/Scripts/stackbook.exe|' install/wheel/data/share/jupyter/kernels/*/kernel.json
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist
          manylinux: auto
      - name: Test the installed wheel
        run: |
          python -m pip install dist/*.whl --requirement tests/requirements.txt
          STACKBOOK_BINARY=$(python -c "import shutil; print(shutil.which('stackbook'))")
          export STACKBOOK_BINARY
          python -m pytest tests/protocol/test_conformance.py tests/protocol/test_requests.py
          echo "6 * 7" | jupyter run --kernel stackbook | grep -x 42
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist/*.whl
