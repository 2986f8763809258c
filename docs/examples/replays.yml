# A workflow for GitHub Actions: copy it to .github/workflows/. It verifies the replay corpus and
# runs the scenarios. If a pull request breaks a replay, it builds the base branch as a reference,
# so that the log and the report name the field that changed.
name: Replays

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  REPLAY: build/release/bin/kirkwood-replay

jobs:
  replays:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6

      - name: Build
        id: build
        run: source ./run && build_programs kirkwood-replay

      - name: Verify the corpus
        id: verify
        run: '"$REPLAY" verify replays/corpus --junit replays.xml'

      - name: Run the scenarios
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: '"$REPLAY" test tests/scenarios --junit scenarios.xml --save scenario-replays'

      - name: Check out the base branch
        id: base
        if: ${{ failure() && steps.verify.outcome == 'failure' && github.event_name == 'pull_request' }}
        uses: actions/checkout@v6
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base

      - name: Name the fields that changed
        if: ${{ failure() && steps.base.outcome == 'success' }}
        run: |
          (cd base && source ./run && build_programs kirkwood-replay)
          "$REPLAY" verify replays/corpus --junit replays.xml --reference "base/$REPLAY"

      - uses: actions/upload-artifact@v6
        if: ${{ failure() }}
        with:
          name: replay-reports
          path: |
            replays.xml
            scenarios.xml
            scenario-replays/
