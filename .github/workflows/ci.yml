name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch: # A run that is started by hand makes the slow passes too.

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The history tells which sources changed.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/cache/restore@v4
        with:
          path: |
            ~/.cache/ccache
            ~/.cache/render-blackhole
          key: ci-${{ github.sha }}-${{ github.run_attempt }}
          restore-keys: ci-
      - if: github.event_name != 'workflow_dispatch'
        run: .ci/run
        timeout-minutes: 90
        env:
          # A push that creates the branch or rewrites its history has no base.
          CI_BASE: >-
            ${{ github.event.pull_request.base.sha ||
                (!github.event.created && !github.event.forced && github.event.before) || '' }}
      - if: github.event_name == 'workflow_dispatch'
        run: .ci/run --full
        timeout-minutes: 240
      # A run that failed or was cut off still leaves what it compiled and linted to the next.
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: |
            ~/.cache/ccache
            ~/.cache/render-blackhole
          key: ci-${{ github.sha }}-${{ github.run_attempt }}
