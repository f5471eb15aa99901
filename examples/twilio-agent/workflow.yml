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
      - run: npm start &
      # It waits for the agent's port to open.
      - uses: OWNER/hotato@COMMIT
        with:
          contracts: contracts
          agent-url: ws://127.0.0.1:3000
          transport: twilio
