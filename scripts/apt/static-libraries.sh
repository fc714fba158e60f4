#!/bin/sh
# Debian ships cJSON, ISA-L and libzip only as shared libraries. This builds static ones into
# FOLDER from the distribution's source packages: the same versions, with the same security fixes.
# Usage: static-libraries.sh FOLDER
set -eu
here=$(dirname "$(realpath "$0")")
rm -rf "$1/source"
mkdir -p "$1/source"
prefix=$(realpath "$1")
cd "$prefix/source"
unset MAKEFLAGS CFLAGS LDFLAGS

with_cmake() {
    folder=$1
    shift
    cmake -S "$folder" -B "$folder/out" -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib -Wno-dev -Wno-deprecated "$@"
    cmake --build "$folder/out" --parallel "$(nproc)" --target install
}

echo "Building static cJSON, ISA-L and libzip; the log is $prefix/build.log"
exec >"$prefix/build.log"
"$here/private.sh" apt deb-src "$(dpkg --print-architecture)" source cjson libisal libzip

with_cmake cjson-*/ -DENABLE_CJSON_TEST=OFF -DENABLE_CUSTOM_COMPILER_FLAGS=OFF

# Jars and resource packs use only deflate, so no other compression or encryption is linked.
with_cmake libzip-*/ -DENABLE_BZIP2=OFF -DENABLE_LZMA=OFF -DENABLE_ZSTD=OFF -DENABLE_OPENSSL=OFF \
    -DENABLE_GNUTLS=OFF -DENABLE_MBEDTLS=OFF -DBUILD_TOOLS=OFF -DBUILD_REGRESS=OFF \
    -DBUILD_EXAMPLES=OFF -DBUILD_DOC=OFF

make -C libisal-*/ -f Makefile.unx -j"$(nproc)" lib
cp libisal-*/bin/isa-l.a "$prefix/lib/libisal.a"

rm -rf "$prefix/source"
