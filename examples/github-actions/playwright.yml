# Copy to .github/workflows/. The shards read the memory, and the job that merges them is the only one that writes it.
name: Playwright

on:
  push:
    branches: [main]
  pull_request:
  # GitHub drops a cache after seven idle days, and the memory would go with it.
  schedule:
    - cron: "17 4 * * 1,4"

permissions:
  contents: read

# Runs on main take turns, so that each starts from the memory that the one before saved.
concurrency:
  group: playwright-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  # Only main moves the baseline.
  HEAL_MEMORY: ${{ github.event_name == 'pull_request' && 'read-only' || 'read-write' }}
  # A pull request's own commit, not its merge commit, so that the patch applies to the branch.
  COMMIT: ${{ github.event.pull_request.head.sha || github.sha }}
  SHARDS: 3

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ env.COMMIT }}
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - run: npx playwright install --with-deps
      - name: Restore the memory
        uses: actions/cache/restore@v4
        with:
          path: .heal/memory.sqlite
          key: heal-memory-${{ github.run_id }}
          restore-keys: heal-memory-
      - run: npx playwright test --shard="${{ matrix.shard }}/$SHARDS" --reporter=dot,blob
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: blob-report-${{ matrix.shard }}
          path: blob-report
          retention-days: 1
          overwrite: true

  heal:
    needs: test
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ env.COMMIT }}
          # The whole history, to find the commit that broke a locator.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - name: Restore the memory
        uses: actions/cache/restore@v4
        with:
          path: .heal/memory.sqlite
          key: heal-memory-${{ github.run_id }}
          restore-keys: heal-memory-
      - uses: actions/download-artifact@v5
        with:
          pattern: blob-report-*
          path: all-blob-reports
          merge-multiple: true
      - name: Check that every shard reported
        # A merge cannot tell that one is missing, and the gate would count too few heals.
        run: test "$(find all-blob-reports -name '*.zip' | wc -l)" -eq "$SHARDS"
      - name: Merge
        run: npx playwright merge-reports --reporter html,playwright-heal/reporter all-blob-reports
      - name: Save the memory
        if: ${{ env.HEAL_MEMORY == 'read-write' }}
        uses: actions/cache/save@v4
        with:
          path: .heal/memory.sqlite
          key: heal-memory-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        with:
          name: playwright-report
          path: playwright-report
          overwrite: true
      - uses: actions/upload-artifact@v4
        with:
          name: heal-report
          path: heal-report
          overwrite: true
      - name: Offer the patch
        if: ${{ hashFiles('heal-report/heal.patch') != '' }}
        run: |
          cat >> "$GITHUB_STEP_SUMMARY" <<END
          To apply the patch, run this in your checkout:

              rm -rf heal-report
              gh run download $GITHUB_RUN_ID --name heal-report --dir heal-report
              git apply heal-report/heal.patch
          END
      - name: Gate
        run: npx playwright-heal gate --max-heals 10 --max-model-heals 0 --max-unpatched-runs 5

  # Runs when a pull request is red. It offers the proven edits, and changes nothing in the repository.
  repair:
    needs: test
    if: ${{ failure() && github.event_name == 'pull_request' }}
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ env.COMMIT }}
          # The whole history, to see what a lost name has become.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - run: npx playwright install --with-deps
      - name: Restore the memory
        uses: actions/cache/restore@v4
        with:
          path: .heal/memory.sqlite
          key: heal-memory-${{ github.run_id }}
          restore-keys: heal-memory-
      - name: Repair
        # Status 1 only says that some tests still fail, which the test job has said already.
        run: npx playwright-heal repair --yes --max-time 1800 || test $? -eq 1
      - name: Offer the edits
        run: |
          git diff > heal-report/repair.patch
          cat heal-report/repair.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: repair
          path: heal-report
          overwrite: true
