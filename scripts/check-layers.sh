#!/bin/sh
# Fails if a folder of src/ includes from one that comes after it, or has no place in the order.
set -eu
cd "$(dirname "$0")/../src"
order="base image geometry scene import shader load sim light render api output golden cli"
status=0
for folder in *; do
    if ! echo "$order" | grep -qw "$folder"; then
        echo "Give src/$folder its place in the order in $0" >&2
        status=1
    fi
done
later="$order "
for layer in $order; do
    later=${later#* }
    for above in $later '\.\.'; do
        if grep -rn "#include \"$above/" "$layer"; then
            echo "src/$layer may not include from $above" >&2
            status=1
        fi
    done
done
exit $status
