name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04 # setup-python has no Python 3.8 for later versions.
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          # The last one runs PAM. The others run students' programs.
          python-version: |
            3.8
            3.14
            ${{ matrix.python }}
      - name: Install actionlint
        run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"
      - run: .ci/run

  action:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: A correct game passes
        uses: ./
        with:
          path: examples/hangman/correct
      - name: A test plan passes
        uses: ./
        with:
          path: examples/dice/submissions/ok-classes
          config: examples/dice/plan.yml
      - name: A faulty game is graded
        id: faulty
        uses: ./
        with:
          path: examples/hangman/faulty
          report: "false"
      - name: It loses two rules
        env:
          GRADE: ${{ steps.faulty.outputs.verdict }} ${{ steps.faulty.outputs.points }}
        run: test "$GRADE" = "error 80"
