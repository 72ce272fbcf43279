# Copy to .github/workflows/. The shards read the memory, and the job that merges them is the only one that writes it.
# The cached memory is encrypted, since any fork can read a cache. Make its key once:
#   openssl rand -base64 32 | gh secret set MEMORY_KEY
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
  group: playwright-${{ github.event_name == 'pull_request' && github.run_id || github.ref }}
  # Otherwise a run that waits is cancelled by the next.
  queue: max

env:
  # A pull request's own commit, not its merge commit, so that the patch applies to the branch.
  COMMIT: ${{ github.event.pull_request.head.sha || github.sha }}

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
      - &restore-memory
        name: Restore the memory
        id: memory
        uses: actions/cache/restore@v4
        with:
          path: ${{ runner.temp }}/heal.tar.gpg
          # No cache has this key, so the newest is taken, also when an old run is run again.
          key: heal-encrypted-newest
          restore-keys: heal-encrypted-
      - &decrypt-memory
        name: Decrypt the memory
        if: ${{ steps.memory.outputs.cache-matched-key != '' }}
        env:
          MEMORY_KEY: ${{ secrets.MEMORY_KEY }}
        run: |
          if gpg --batch --quiet --yes --passphrase-fd 0 --output "$RUNNER_TEMP/heal.tar" \
            --decrypt "$RUNNER_TEMP/heal.tar.gpg" <<< "$MEMORY_KEY"; then
            tar --extract --file "$RUNNER_TEMP/heal.tar"
          else
            echo "::warning::The tests run with no memory. A fork does not get MEMORY_KEY, or the key has changed."
          fi
      - run: npx playwright test --shard=${{ matrix.shard }}/${{ strategy.job-total }} --reporter=dot,blob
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
      - *restore-memory
      - *decrypt-memory
      - uses: actions/download-artifact@v5
        with:
          pattern: blob-report-*
          path: all-blob-reports
          merge-multiple: true
      - name: Merge
        run: npx playwright merge-reports --reporter html,playwright-heal/reporter all-blob-reports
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
      - name: Encrypt the memory
        id: encrypt
        if: ${{ github.event_name != 'pull_request' && hashFiles('.heal/**') != '' }}
        env:
          MEMORY_KEY: ${{ secrets.MEMORY_KEY }}
          RESTORED: ${{ steps.memory.outputs.cache-matched-key }}
        run: |
          saved_by=$(cut -d - -f 3 <<< "$RESTORED")
          if (( ${saved_by:-0} > GITHUB_RUN_ID )); then
            echo "A later run has saved the memory, and this one would roll it back."
            exit
          fi
          tar --create --file "$RUNNER_TEMP/heal.tar" .heal
          gpg --batch --yes --passphrase-fd 0 --output "$RUNNER_TEMP/heal.tar.gpg" \
            --symmetric "$RUNNER_TEMP/heal.tar" <<< "${MEMORY_KEY:?is no secret of this repository yet}"
          echo "key=heal-encrypted-$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT" >> "$GITHUB_OUTPUT"
      - name: Save the memory
        if: ${{ steps.encrypt.outputs.key != '' }}
        uses: actions/cache/save@v4
        with:
          path: ${{ runner.temp }}/heal.tar.gpg
          key: ${{ steps.encrypt.outputs.key }}
      - name: Gate
        # It also fails if a shard is missing.
        run: npx --no playwright-heal gate --max-heals 10 --max-model-heals 0 --max-unpatched-runs 5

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
      - *restore-memory
      - *decrypt-memory
      - name: Repair
        # Status 1 only says that some tests still fail, which the test job has said already.
        run: npx --no playwright-heal repair --yes --max-time 1800 || test $? -eq 1
      - name: Offer the edits
        run: |
          git diff > heal-report/repair.patch
          cat heal-report/repair.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: repair
          path: heal-report
          overwrite: true
