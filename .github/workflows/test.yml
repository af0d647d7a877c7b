name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [22, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y zsh fish
      - if: runner.os != 'Windows'
        run: npm test
      # The e2e tests need a POSIX shell and signals, so Windows runs the demo in their place.
      - if: runner.os == 'Windows'
        shell: bash
        run: npm run demo && npm run lint && npm run types && npm run test:unit

  # The test tools need a later Node than browsecli does, so the oldest one in `engines` runs the demo.
  oldest-node:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 20.9.0
          cache: npm
      - run: npm run demo
