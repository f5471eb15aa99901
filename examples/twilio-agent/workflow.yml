# Starts the agent as this commit has it, and replays contracts/ against it.
name: Voice agent

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: write

# An older run must not overwrite the comment of a newer one.
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  contracts:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm install --omit=dev
      # The base's agent cannot be called, so main keeps its results for pull requests to compare with.
      - if: github.event_name == 'pull_request'
        uses: actions/cache/restore@v4
        with:
          path: .hotato/main.json
          key: hotato-live-${{ github.event.pull_request.base.sha }}
          restore-keys: hotato-live-
      # It starts the config's server, waits for its port, and stops it.
      - uses: OWNER/hotato@COMMIT
        with:
          contracts: contracts
          config: hotato.config.js
          baseline: .hotato/main.json
          output: .hotato/results.json
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: calls
          path: .hotato/recordings
          include-hidden-files: true

      - if: ${{ !cancelled() && github.event_name == 'push' }}
        run: cp .hotato/results.json .hotato/main.json
      - if: ${{ !cancelled() && github.event_name == 'push' }}
        uses: actions/cache/save@v4
        with:
          path: .hotato/main.json
          key: hotato-live-${{ github.sha }}
