name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  LINEFEUD_NO_LAN: "1"
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  # A release has modules that were built from its sources, and not the committed ones.
  page:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: client/web/build
        if: github.ref_type == 'tag'
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: server/web/client

  # Each release is built on its own kind of machine, which also runs the tests.
  test:
    needs: page
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-26, target: aarch64-apple-darwin }
          - { os: macos-26-intel, target: x86_64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: sudo apt-get update && sudo apt-get install --yes musl-tools tmux
        if: runner.os == 'Linux'
      - uses: actions/download-artifact@v8
        with:
          name: page
          path: server/web/client
      - run: cargo test --locked
      # Packing on every push to main keeps a tag from being the first to find it broken.
      - run: .ci/pack "$TARGET"
        if: github.event_name == 'push'
      - run: .ci/try-empty-root "target/$TARGET/dist/linefeud"
        if: github.event_name == 'push' && runner.os == 'Linux'
      - uses: actions/upload-artifact@v7
        if: github.event_name == 'push'
        with:
          name: packed-${{ matrix.target }}
          path: |
            target/packed/*.tar.gz
            target/packed/*.zip
            target/packed/*.sha256
          if-no-files-found: error

  wine:
    needs: page
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: page
          path: server/web/client
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      # Debian 12's own Node.js is too old for the tests.
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: .ci/wine

  # The linters, and the tests that need other programs. On Debian, because Ubuntu's Chromium is a snap.
  everything:
    needs: page
    runs-on: ubuntu-24.04
    container:
      image: rust:1.95-trixie
      options: --privileged
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          # The checks compare with the released commit.
          fetch-depth: 0
      - uses: actions/download-artifact@v8
        with:
          name: page
          path: server/web/client
      - uses: actions/cache@v6
        with:
          path: ~/.cache/linefeud-ci
          key: linefeud-ci-${{ hashFiles('.ci/release.sh', '.ci/install-semver-checks') }}
      # In a container the checkout belongs to another user, whom git does not trust unasked.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run

  release:
    if: github.ref_type == 'tag'
    needs: [test, wine, everything]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: packed-*
          merge-multiple: true
      # This also fails if the tag is not the version in Cargo.toml, which names the archives.
      - run: cat "linefeud-$GITHUB_REF_NAME"-*.sha256 > SHA256SUMS && sha256sum --check --strict SHA256SUMS
      - run: >-
          gh release create "$GITHUB_REF_NAME" linefeud-*.tar.gz linefeud-*.zip SHA256SUMS
          --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
