#!/bin/sh
# Installs what is missing, builds brazier and renders the campfire to out/campfire/.
set -eu
cd "$(dirname "$0")/.."
scripts/install-packages.sh build
make -j"$(nproc)" demo
