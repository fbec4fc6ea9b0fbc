name: Wheels

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install 1.95.0 --component clippy,rustfmt && rustup default 1.95.0
      - run: .ci/run

  wheel:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, policy: "2014" }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, policy: "2014" }
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl, policy: musllinux_1_2 }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, policy: musllinux_1_2 }
          - { os: macos-15-intel, target: x86_64-apple-darwin, policy: auto }
          - { os: macos-latest, target: aarch64-apple-darwin, policy: auto }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, policy: auto }
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: ${{ matrix.policy }}
          args: --release --locked --out dist
      - name: Smoke test
        if: ${{ !endsWith(matrix.target, 'musl') }}
        shell: bash
        run: |
          python -m pip install dist/*.whl
          python scripts/smoke.py --digest digest.txt
          python -m forehand rules preference
      - name: Smoke test on Alpine
        if: ${{ endsWith(matrix.target, 'musl') }}
        run: >-
          docker run --rm --volume "$PWD:/io" --workdir /io python:3.13-alpine
          sh -c 'pip install dist/*.whl && python scripts/smoke.py --digest digest.txt'
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.target }}
          path: dist
      - uses: actions/upload-artifact@v7
        with:
          name: digest-${{ matrix.target }}
          path: digest.txt
          if-no-files-found: error

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - run: python -m pip install dist/*.tar.gz && python scripts/smoke.py --digest digest.txt
      - uses: actions/upload-artifact@v7
        with:
          name: dist-sdist
          path: dist
      - uses: actions/upload-artifact@v7
        with:
          name: digest-sdist
          path: digest.txt
          if-no-files-found: error

  digests:
    needs: [wheel, sdist]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: digest-*
      - name: Check that every platform gives the same seeded results
        run: |
          grep --with-filename . digest-*/digest.txt
          if [ "$(sort --unique digest-*/digest.txt | wc --lines)" -ne 1 ]; then
            echo "::error::The platforms' seeded results differ."
            exit 1
          fi

  publish:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [checks, wheel, sdist, digests]
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - name: Check that the tag is the version
        run: test -f "dist/forehand-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: pypa/gh-action-pypi-publish@release/v1
