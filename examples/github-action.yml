# Runs a suite on every pull request. Copy it to .github/workflows/, and set the repository variable
# CROSSCHECK_REPOSITORY to the repository that you keep Crosscheck in, such as your-team/crosscheck.
name: Crosscheck
on: pull_request
permissions:
  contents: read
jobs:
  suite:
    runs-on: ubuntu-latest
    env:
      SUITE: crosscheck/examples/support.yaml
      PRODUCER: openai/gpt-4o-mini
    steps:
      - uses: actions/checkout@v7
      - uses: actions/checkout@v7
        with:
          repository: ${{ vars.CROSSCHECK_REPOSITORY }}
          token: ${{ secrets.CROSSCHECK_REPOSITORY_TOKEN || github.token }}
          path: crosscheck
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - name: Build the command
        working-directory: crosscheck
        run: npm run build -- --filter=@crosscheck/cli && npm link
      - name: Run the suite
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          # Optional: with these two, failures reach the team's review queue and the calls its ledger.
          CROSSCHECK_URL: ${{ vars.CROSSCHECK_URL }}
          CROSSCHECK_API_KEY: ${{ secrets.CROSSCHECK_API_KEY }}
        run: >-
          crosscheck suite run "$SUITE" --producer "$PRODUCER" --repeats 3
          --min-pass-rate 90% --budget-tokens 500000
          --markdown "$GITHUB_STEP_SUMMARY" --junit reports/junit.xml --json-report reports/crosscheck.json
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: crosscheck
          path: reports
