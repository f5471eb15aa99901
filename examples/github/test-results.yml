# Reports what the matchers measured, against the last run on main. It needs hotato's Vitest or Jest reporter.
name: Voice tests

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci
      - run: npm test

      - if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        uses: actions/cache/restore@v4
        with:
          path: .hotato/main.json
          key: hotato-${{ github.event.pull_request.base.sha }}
          restore-keys: hotato-
      - if: ${{ !cancelled() }}
        uses: OWNER/hotato@COMMIT
        with:
          results: .hotato/results.json
          baseline: .hotato/main.json
          comment-key: tests

      - if: ${{ !cancelled() && github.event_name == 'push' }}
        run: cp .hotato/results.json .hotato/main.json
      - if: ${{ !cancelled() && github.event_name == 'push' }}
        uses: actions/cache/save@v4
        with:
          path: .hotato/main.json
          key: hotato-${{ github.sha }}
