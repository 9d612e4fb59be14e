#!/usr/bin/env bash
# Install the committed tree with pip, as a wheel and from a git URL, and play from another folder.
# Usage: tools/check_install.sh EMPTY_FOLDER
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
cd "$1"

play() {
  printf 'NEW AXE SOLO\nPLAY tinder\nPASS\nNEW WARS BOT PACK space\n' | installed/bin/wordline play >game.txt
  grep 'Final score: 6' game.txt
  grep 'Wordie Wars!' game.txt
  installed/bin/wordline sheet sheet.pdf
}

python3 -m venv installed
installed/bin/pip install --quiet "git+file://$root"
play

installed/bin/pip uninstall --quiet --yes wordline
installed/bin/pip wheel --quiet --no-deps --wheel-dir wheels "$root"
installed/bin/pip install --quiet --no-deps wheels/wordline-*.whl
play
