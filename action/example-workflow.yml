# Copy this to .github/workflows/, and put this repository's place and a release in `uses`.
name: ANP conformance

on:
  pull_request:
  schedule:
    - cron: "17 3 * * *"

permissions:
  contents: read

jobs:
  certify:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: npm ci && npm run build
      - uses: OWNER/anp-conform@RELEASE
        with:
          command: node dist/main.js
          baseline: anp-baseline.toml
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: anp-conform
          path: anp-conform

  nightly:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - run: npm ci && npm run build
      - uses: OWNER/anp-conform@RELEASE
        with:
          command: node dist/main.js
          baseline: anp-baseline.toml
          shard: ${{ matrix.shard }}/4
          fuzz-seconds: "1800"
          fuzz-seed: ${{ github.run_number }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: anp-conform

  merge:
    if: always() && github.event_name == 'schedule'
    needs: nightly
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/anp-conform@RELEASE
        with:
          install-only: "true"
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
      - run: anp-conform merge shard-*/report.json --report report.html --report report.md
      - if: always() && hashFiles('report.md') != ''
        run: cat report.md >> "$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: report.html
