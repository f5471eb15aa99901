# Gives the verdict with a token that cannot write. fork-comment.yml writes the comment.
name: Voice check

on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - id: hotato
        uses: OWNER/hotato@COMMIT
        with:
          comment-pr: false
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: hotato-results
          path: ${{ steps.hotato.outputs.output }}
