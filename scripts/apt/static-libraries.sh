#!/bin/sh
# Debian ships cJSON, ISA-L and OpenEXR only as shared libraries. This builds static ones into
# FOLDER from the distribution's source packages: the same versions, with the same security fixes.
# Usage: static-libraries.sh FOLDER
set -eu
here=$(dirname "$(realpath "$0")")
rm -rf "$1/source"
mkdir -p "$1/source"
prefix=$(realpath "$1")
cd "$prefix/source"
unset MAKEFLAGS CFLAGS LDFLAGS

# Usage: with_cmake SOURCE_FOLDER TARGET OPTION...
with_cmake() {
    folder=$1 target=$2
    shift 2
    cmake -S "$folder" -B "$folder/out" -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF \
        -DBUILD_TESTING=OFF --no-warn-unused-cli "$@"
    cmake --build "$folder/out" --parallel "$(nproc)" --target "$target"
    find "$folder/out" -name "lib$target*.a" -exec cp {} "$prefix" \;
}

echo "Building static cJSON, ISA-L and OpenEXRCore; the log is $prefix/build.log"
exec 3>&2 >"$prefix/build.log" 2>&1
trap '[ $? -eq 0 ] || tail -n 20 "$prefix/build.log" >&3' EXIT
"$here/private.sh" apt deb-src "$(dpkg --print-architecture)" source cjson libisal openexr

with_cmake cjson-*/ cjson -DENABLE_CJSON_TEST=OFF -DENABLE_CUSTOM_COMPILER_FLAGS=OFF
with_cmake openexr-*/ OpenEXRCore -DOPENEXR_BUILD_TOOLS=OFF -DOPENEXR_INSTALL_EXAMPLES=OFF
make -C libisal-*/ -f Makefile.unx -j"$(nproc)" lib
cp libisal-*/bin/isa-l.a "$prefix/libisal.a"

rm -rf "$prefix/source"
