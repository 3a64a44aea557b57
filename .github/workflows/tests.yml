# Runs the README's test command on each system. This file has been checked with actionlint, and
# has not yet been run on GitHub.
name: Tests

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
      - run: uv run pytest
        env:
          CI: "" # A test whose browser or tunnel is not installed is then skipped.
          TTT_TEST_PATIENCE: 180 # The first test that needs an engine waits for it to compile.
