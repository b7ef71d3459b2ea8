name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
        node: [20, 22, 24]
        exclude:
          - { os: macos-latest, node: 20 }
          - { os: macos-latest, node: 22 }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm test

  # Reading, harvesting and serving. The other tests need a POSIX shell.
  windows:
    runs-on: windows-latest
    timeout-minutes: 45
    steps:
      # The sample stores have long names.
      - run: git config --global core.longpaths true
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm run build
      - run: >-
          npx vitest run lib/harness e2e/contract adapters/copilot adapters/cursor adapters/pi
          harvest/run e2e/cli/repeated-request e2e/cli/serve
