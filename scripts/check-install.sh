#!/usr/bin/env bash
# Installs forehand in a clean environment outside the checkout, in each way named, and runs the
# demo and the smoke test there with no Rust on the path.
#
#   scripts/check-install.sh wheel sdist git
#
# PYTHON chooses the interpreter, and WHEEL a wheel that is already built.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$root"

maturin() { VIRTUAL_ENV="$root/.venv" PATH="$root/.venv/bin:$PATH" command maturin "$@"; }

for way in "$@"; do
  case $way in
    wheel)
      [ -n "${WHEEL:-}" ] || maturin build --release --locked --quiet --out "$work"
      source=${WHEEL:-$(echo "$work"/*.whl)}
      ;;
    sdist)
      maturin sdist --out "$work"
      source=$(echo "$work"/*.tar.gz)
      ;;
    git) source="git+file://$root" ;;
    *) echo "name wheel, sdist or git, not $way" >&2; exit 2 ;;
  esac
  "${PYTHON:-python3}" -m venv "$work/$way"
  "$work/$way/bin/pip" install --quiet "$source"
  (
    cd "$work"
    clean=(env -i LANG=C.UTF-8 "PATH=$work/$way/bin")
    "${clean[@]}" forehand bench
    "${clean[@]}" python "$root/scripts/smoke.py"
  )
  echo "installing from the $way works"
done
