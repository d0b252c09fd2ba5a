name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  everything:
    name: Linux, with lint, types and the browser
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian, whose Chromium and LibreOffice .ci/run installs
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run

  systems:
    name: ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest]
        python: ["3.11", "3.x"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install ".[photo,test]"
      # With CI set, the tests that need LibreOffice, poppler or Chromium would fail instead of skipping.
      - run: env -u CI python -m pytest
        shell: bash
