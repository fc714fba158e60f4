#!/bin/sh
# Proves the ways to install, each in a minimal debootstrap root: the Debian package; the README's
# two commands in a clone of HEAD; and `make install` with that clone gone. Needs root.
# Usage: prove.sh PACKAGE.deb
set -eu
project=$(realpath "$(dirname "$0")/../..")
package=$1
if [ "$(id -u)" -ne 0 ]; then
    echo "debootstrap and chroot need root." >&2
    exit 2
fi
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT

# Runs standard input in a root. Its /proc and /dev/pts go away with the mount namespace.
inside() {
    unshare --mount --root "$1" --mount-proc env -i HOME=/root LC_ALL=C \
        PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin DEBIAN_FRONTEND=noninteractive \
        /bin/sh -euxc "mount -t devpts -o ptmxmode=666 devpts /dev/pts; $(cat)" </dev/null
}

echo "== A minimal root"
sources=$("$project/scripts/apt/sources.sh")
read -r address suite _ <<END
$sources
END
debootstrap --variant=minbase "$suite" "$work/bare" "$address" >"$work/debootstrap.log"
echo "$sources" | sed 's/^/deb /' >"$work/bare/etc/apt/sources.list"
apt-config dump | grep -E '^Acquire::(Check-|https?::Proxy)' >"$work/bare/etc/apt/apt.conf" || true
cp /etc/hosts "$work/bare/etc/hosts"
printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$work/bare/usr/sbin/policy-rc.d"
cp -a "$work/bare" "$work/packaged"

echo "== The Debian package"
cp "$package" "$work/packaged/brazier.deb"
inside "$work/packaged" <<'END'
apt-get update -qq
apt-get install -qq --no-install-recommends /brazier.deb >/dev/null
brazier render /usr/share/brazier/examples/campfire.json --frames 30 -o /packaged.png
apt-get purge -qq brazier >/dev/null
test -z "$(find /usr -name '*brazier*')"
END

echo "== The README's two commands, then make install"
git clone --quiet "file://$project" "$work/bare/clone"
inside "$work/bare" <<'END'
cd /clone
scripts/demo.sh
cp out/campfire/campfire_0030.png /demo.png
scripts/test.sh
make -s install
cd /
rm -r /clone
brazier render /usr/local/share/brazier/examples/campfire.json --frames 30 -o /installed.png
brazier compare /demo.png /installed.png
END

cp "$work/packaged/packaged.png" "$work/bare"
echo "brazier compare /demo.png /packaged.png" | inside "$work/bare"
echo "All three ways to install render the same campfire."
