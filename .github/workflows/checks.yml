name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        include:
          - { script: .ci/run, python: "3.11" }
          - { script: .ci/run, python: "3.13" }
          - { script: .ci/run, python: "3.11", cc: clang, cppflags: -DMAZEPATH_PORTABLE }
          - { script: .ci/sanitize, python: "3.11" }
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: bash ${{ matrix.script }}
        env:
          CC: ${{ matrix.cc || 'gcc' }}
          CPPFLAGS: ${{ matrix.cppflags }}
