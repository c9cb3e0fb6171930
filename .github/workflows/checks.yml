name: Checks

on:
  pull_request:
  workflow_call: # by pages.yml, for each push to main

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: sudo apt-get update && sudo apt-get install -y lld-19
      - run: .ci/run
        env:
          DRAWODDS_BROWSER: /usr/bin/google-chrome
