# Builds each binary once, in a wheel, and repacks it as an archive and an npm package.
# A version tag publishes them. Started by hand, it only leaves them as artifacts.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: The tag is the version in Cargo.toml
        if: github.event_name == 'push'
        run: test "$GITHUB_REF_NAME" = "v$(packaging/version)"
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --out wheels
      - name: The wheel passes the suite
        run: |
          python -m pip install --no-index wheels/*.whl
          cd "$RUNNER_TEMP"
          anp-conform run --strict --require full
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.target }}
          path: wheels
          if-no-files-found: error

  repack:
    needs: wheel
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          pattern: wheel-*
          merge-multiple: true
          path: dist/wheels
      - run: packaging/repack dist dist/wheels/*.whl
      - uses: actions/upload-artifact@v6
        with:
          name: dist
          path: dist

  github:
    if: github.event_name == 'push'
    needs: repack
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: dist
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes archives/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  pypi:
    if: github.event_name == 'push'
    needs: repack
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: dist
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: wheels
          skip-existing: true

  npm:
    if: github.event_name == 'push'
    needs: repack
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: dist
      - uses: actions/setup-node@v6
        with:
          node-version: 24 # Trusted publishing needs npm 11.5.1.
          registry-url: https://registry.npmjs.org
      # The launcher goes last, so that it never lacks a binary. A rerun skips what is there.
      - run: |
          version=${GITHUB_REF_NAME#v}
          for tarball in npm/anp-conform-*-*-"$version".tgz "npm/anp-conform-$version.tgz"; do
            name=$(basename "$tarball" "-$version.tgz")
            [ "$(npm view "$name@$version" version 2> /dev/null)" = "$version" ] || npm publish "./$tarball"
          done
