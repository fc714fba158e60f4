#!/bin/sh
# Fails if a folder of src/ includes from one that comes after it.
set -eu
cd "$(dirname "$0")/../src"

status=0
later="base image geometry scene import shader load sim light render api output golden cli "
for layer in $later; do
    later=${later#* }
    for above in $later; do
        if grep -rsn "#include \"$above/" "$layer"; then
            echo "src/$layer may not include from src/$above" >&2
            status=1
        fi
    done
done
exit $status
