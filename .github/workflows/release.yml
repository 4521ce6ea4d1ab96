# Builds the three bundles, tries each on its own system, and attaches them to the release.
# Started by hand, it stops before attaching them.
name: Release

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: make bundle
      - uses: actions/upload-artifact@v4
        with:
          name: bundles
          path: dist/fab-*.zip
          compression-level: 0
          if-no-files-found: error

  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - {system: windows, runner: windows-2025}
          - {system: mac, runner: macos-15}
          - {system: linux, runner: ubuntu-24.04}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v5
        with:
          name: bundles
          path: dist
      - run: python -m pip install --constraint requirements.lock openpyxl
      - run: python -m install.bundle.trial ${{ matrix.system }}

  attach:
    needs: try
    if: github.event_name == 'release'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: bundles
      - run: gh release upload "$TAG" fab-*.zip --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
