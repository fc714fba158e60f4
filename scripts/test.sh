#!/bin/sh
# Installs what is missing, builds brazier and runs its tests.
set -eu
cd "$(dirname "$0")/.."
scripts/install-packages.sh test
make -j"$(nproc)" --no-print-directory test
