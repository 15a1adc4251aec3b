# A tag runs the tests on the three systems, and then publishes the archives.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: golang:1.26-bookworm # The tests' tools are Debian's.
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: apt-get update -qq && apt-get install -y -qq bzip2
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # Go stamps the programs with the tag, and git must trust the folder for that.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      # The corpus is not in the repository. Without CI, the tests that need it skip.
      - run: CI= make test
      - run: make release
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: out/release/

  others:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    env:
      CGO_ENABLED: "0"
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      # The tests that need the corpus or one of Linux's tools skip.
      - run: CI= go test -timeout 30m ./...
        env:
          TMP: ${{ runner.temp }} # On Windows, the checkout's drive.

  publish:
    needs: [linux, others]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: archives
          path: archives
      - run: gh release create "$GITHUB_REF_NAME" archives/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
