name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  all:
    name: All checks, on the oldest Node
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    env:
      # The runner has Chrome and PostgreSQL, and Ubuntu's own Chromium is a snap.
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: "20.19"
          cache: npm
      - uses: mamba-org/setup-micromamba@v3
      - run: bash .ci/run

  install:
    name: Installing, on a later Node
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: "24"
          cache: npm
      - run: npm ci
      - run: npm run test:install
