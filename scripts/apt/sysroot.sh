#!/bin/sh
# Unpacks brazier's libraries for another architecture into FOLDER, to cross-compile against.
# Usage: sysroot.sh FOLDER ARCHITECTURE
set -eu
scripts=$(dirname "$0")/..
mkdir -p "$1"
root=$(realpath "$1")

# shellcheck disable=SC2046
"$scripts/apt/private.sh" "$root/apt" deb "$2" install --download-only --no-install-recommends \
    $("$scripts/install-packages.sh" --list libraries) libgomp1 libstdc++6
for package in "$root"/apt/archives/*.deb; do
    dpkg-deb --extract "$package" "$root"
done
rm -r "$root/apt"

# Absolute links would lead out to this machine's own libraries.
find "$root" -type l -lname '/*' | while read -r link; do
    ln -sfnr "$root$(readlink "$link")" "$link"
done
[ -e "$root/lib" ] || ln -s usr/lib "$root/lib"
