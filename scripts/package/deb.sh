#!/bin/sh
# Turns what `make install` put in FOLDER/debian/brazier into a Debian package.
# Usage: [MAINTAINER="Name <address>"] deb.sh FOLDER VERSION OUTPUT_FOLDER
set -eu
umask 022
version=$2 output=$(realpath "$3")
cd "$1"
root=debian/brazier
library=$(find $root -name 'libbrazier.so.*')

strip --strip-unneeded $root/usr/bin/brazier "$library"
find $root -name '*.a' -exec strip --strip-debug {} +
gzip -9n $root/usr/share/man/man1/brazier.1
# Debian's zsh looks for packages' completions here.
mv $root/usr/share/zsh/site-functions $root/usr/share/zsh/vendor-completions

mkdir $root/DEBIAN
echo "activate-noawait ldconfig" >$root/DEBIAN/triggers
echo "libbrazier ${library##*.} brazier (>= $version)" >$root/DEBIAN/shlibs
(cd $root && find usr -type f -exec md5sum {} + | sort -k 2 >DEBIAN/md5sums)

touch debian/control
depends=$(dpkg-shlibdeps -O $root/usr/bin/brazier "$library")
cat >$root/DEBIAN/control <<END
Package: brazier
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: ${MAINTAINER:-brazier}
Installed-Size: $(du -sk $root/usr | cut -f 1)
Depends: ${depends#*=}
Suggests: ffmpeg
Section: graphics
Priority: optional
Description: offline renderer for lit particle effects
 brazier simulates the particles of a JSON scene, lights them and their
 surroundings, and writes frames, sprite sheets or video. It needs no GPU and
 gives the same pixels on every machine, so golden-image tests can be exact.
 .
 This package holds the program, the C library and the example scenes.
END
dpkg-deb --root-owner-group --build $root "$output"
