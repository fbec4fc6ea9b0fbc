#!/usr/bin/env bash
# Builds the sdist, and a manylinux wheel for each Rust target named, into dist/ and checks them.
# Run it as `make wheels`, which puts maturin, zig, auditwheel and twine on the path.
set -euo pipefail
cd "$(dirname "$0")/.."

rm -rf dist
maturin sdist --out dist
for target in "$@"; do
  if [ ! -d "$(rustc --print target-libdir --target "$target")" ]; then
    echo "SKIPPED $target: Rust's standard library for it is missing (rustup target add $target)" >&2
    continue
  fi
  maturin build --release --locked --zig --compatibility manylinux2014 --target "$target" --out dist
done

for wheel in dist/*.whl; do
  auditwheel show "$wheel"
  size=$(wc -c <"$wheel")
  echo "$wheel has $size bytes"
  [ "$size" -lt 10000000 ] || { echo "a wheel must be under 10 MB" >&2; exit 1; }
done
twine check --strict dist/*
