name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 25
    strategy:
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - name: Install actionlint
        run: |
          GOBIN="$RUNNER_TEMP/bin" go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - name: Let the SIP tests make a network of their own
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run ${{ matrix.node == 24 && '--coverage' || '' }}

  # These jobs have never been run: hotato is developed on Linux, and they were written by reading the code.
  # They leave out the tests that need a POSIX shell, signals, a browser, PostgreSQL or a SIP peer.
  other-systems:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - name: The example agent passes its contracts, live
        run: npm run example
      - name: The package installs and works, with speech and the workspace
        run: npm run matrix -- --source tarball --manager npm --node 24 --runner vitest@4 --runner jest@30
      - name: The scorer, the checks and the matchers pass their tests, and stored files open
        run: npx vitest run packages/core/ packages/conversation/ packages/matchers/ test/package/stored

  # The committed bundle, with nothing installed.
  action:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: An honest call passes
        uses: ./
        with:
          test: examples/conversation/refund.test.yaml
          transcript: examples/conversation/calls/transcript.json
          trace: examples/conversation/calls/honest/trace.jsonl
          state: examples/conversation/calls/honest/state.json
