name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { system: linux-x86_64, runner: ubuntu-24.04 }
          - { system: linux-arm64, runner: ubuntu-24.04-arm }
          - { system: windows-x86_64, runner: windows-latest, suffix: .exe }
          - { system: macos-arm64, runner: macos-latest }
          - { system: macos-x86_64, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    env:
      RUSTUP_TOOLCHAIN: "1.95"
      # The C runtime is linked in, so that one file is enough. macOS always has its own.
      RUSTFLAGS: ${{ !startsWith(matrix.system, 'macos') && '-C target-feature=+crt-static' || '' }}
      SYSTEM: ${{ matrix.system }}
      SUFFIX: ${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      # Not `make`: a profile would slow the vector levels that the runner's CPU lacks.
      # Naming the target keeps RUSTFLAGS from build scripts.
      - run: cargo build --release --locked --target "$(rustc --print host-tuple)"
      - name: Name the binary, and see that it has the tag's version and does its jobs
        run: |
          version=${GITHUB_REF_NAME#v}
          binary=dist/lucena-$version-$SYSTEM$SUFFIX
          mkdir dist
          cp "target/$(rustc --print host-tuple)/release/lucena$SUFFIX" "$binary"
          test "$("$binary" --version)" = "lucena $version"
          "$binary" bench
          .ci/try-program "$binary" "$SYSTEM.html"
      - uses: actions/upload-artifact@v7
        with:
          name: binary-${{ matrix.system }}
          path: dist/*
      - uses: actions/upload-artifact@v7
        with:
          name: page-${{ matrix.system }}
          path: ${{ matrix.system }}.html

  # Not every runner has a browser, so one opens the page that each binary wrote.
  pages:
    needs: build
    runs-on: ubuntu-latest
    env:
      CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          pattern: page-*
          path: pages
          merge-multiple: true
      - run: .ci/try-page pages/*.html

  publish:
    needs: pages
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: binary-*
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
