# Splits the contracts over three jobs, and writes one comment.
name: Voice contracts in shards

on: pull_request

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci
      - run: npx --no hotato contract verify contracts --shard ${{ matrix.shard }}/3 --results shard-${{ matrix.shard }}.json
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: hotato-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: hotato-*
          merge-multiple: true
      - uses: OWNER/hotato@COMMIT
        with:
          # Each line must match, so a shard that crashed is an error.
          results: |
            shard-1.json
            shard-2.json
            shard-3.json
          comment-key: shards
