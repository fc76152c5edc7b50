name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # Debian and root, which is what .ci/run installs its tools for.
    container: rust:1.95-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup component add clippy rustfmt
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  # The library may break only as far as its version has risen since the last release.
  semver:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      RELEASE: feecea1a6e644a05db5f65c3947787b493f36f26
      # The tool's newest version is the one that reads the newest compiler's output.
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo install --locked cargo-semver-checks
      - run: cargo semver-checks --package lucena --baseline-rev "$RELEASE" --default-features
      - run: cargo semver-checks --package lucena --baseline-rev "$RELEASE" --only-explicit-features
