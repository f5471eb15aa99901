# Comments on any pull request, a fork's or Dependabot's too. It reads the results file as data, and checks nothing out.
name: Voice comment

on:
  workflow_run:
    workflows: [Voice check]
    types: [completed]

permissions:
  actions: read
  pull-requests: write

jobs:
  comment:
    if: ${{ github.event.workflow_run.conclusion != 'cancelled' }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: hotato-results
          path: ${{ runner.temp }}/results
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      # It runs with no file too, so that an earlier pass does not stay on the pull request.
      - if: ${{ !cancelled() }}
        uses: OWNER/hotato@COMMIT
        # The verdict that counts is that of "Voice check".
        continue-on-error: true
        with:
          results: ${{ runner.temp }}/results/hotato-results.json
