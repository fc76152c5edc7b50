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
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component llvm-tools --no-self-update
      - run: make
      - name: Name the binary, and see that it runs and has the tag's version
        run: |
          version=${GITHUB_REF_NAME#v}
          binary=dist/lucena-$version-$SYSTEM$SUFFIX
          mkdir dist
          cp "lucena$SUFFIX" "$binary"
          test "$("$binary" --version)" = "lucena $version"
          "$binary" bench
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: dist/*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
