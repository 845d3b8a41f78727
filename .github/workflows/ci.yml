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
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: client/web/build
        if: github.ref_type == 'tag'
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: server/web/client

  test:
    needs: page
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-linux }
          - { os: macos-latest, target: aarch64-macos }
          - { os: windows-latest, target: x86_64-windows }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v4
        with:
          name: page
          path: server/web/client
      - run: cargo test --locked
      - name: Pack the binary with its manual
        if: github.ref_type == 'tag'
        run: |
          name=linefeud-$GITHUB_REF_NAME-${{ matrix.target }}
          cargo install --locked --no-track --path . --root "$name"
          "$name/bin/linefeud" man "$name/man/man1"
          mkdir "$name/completions"
          for shell in bash zsh fish powershell; do
            "$name/bin/linefeud" completions "$shell" > "$name/completions/linefeud.$shell"
          done
          cp -r README.md SECURITY.md LICENSE-* docs deploy "$name"
          tar -czf "$name.tar.gz" "$name"
      - uses: actions/upload-artifact@v4
        if: github.ref_type == 'tag'
        with:
          name: ${{ matrix.target }}
          path: linefeud-*.tar.gz

  # The linters, and the tests that need other programs. On Debian, because Ubuntu's Chromium is a snap.
  everything:
    needs: page
    runs-on: ubuntu-latest
    container:
      image: rust:1.95-trixie
      options: --privileged
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          # The checks compare with the released commit.
          fetch-depth: 0
      - uses: actions/download-artifact@v4
        with:
          name: page
          path: server/web/client
      - uses: actions/cache@v4
        with:
          path: ~/.cache/linefeud-ci
          key: linefeud-ci-${{ hashFiles('.ci/release.sh', '.ci/install-semver-checks') }}
      # In a container the checkout belongs to another user, whom git does not trust unasked.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run

  release:
    if: github.ref_type == 'tag'
    needs: [test, everything]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" linefeud-*.tar.gz --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
