#!/bin/sh
# Installs whichever Debian or Ubuntu packages are missing from the named groups of packages.txt.
# Usage: install-packages.sh [--list] [GROUP...]      The default group is "build".
set -euf
table=$(dirname "$0")/packages.txt

packages_of() {
    for group in "$@"; do
        if ! words=$(awk -v group="$group" '$1 == group { $1 = ""; print; found = 1 }
                                            END { exit !found }' "$table"); then
            echo "No group is named \"$group\". Choose from:" \
                "$(awk '/^[a-z]/ && !seen[$1]++ { printf "%s ", $1 }' "$table")" >&2
            exit 2
        fi
        for word in $words; do
            case $word in
            @*) packages_of "${word#@}" ;;
            *) echo "$word" ;;
            esac
        done
    done
}

list=false
if [ "${1-}" = --list ]; then
    list=true
    shift
fi
[ $# -gt 0 ] || set -- build
wanted=$(packages_of "$@")
wanted=$(echo "$wanted" | sort -u)
if $list; then
    echo "$wanted"
    exit
fi

if ! command -v apt-get >/dev/null; then
    echo "This script is for Debian and Ubuntu. Install your system's versions of:" >&2
    echo "$wanted" | xargs >&2
    exit 2
fi

# A package that provides the name will do: some builds of Node.js bring their own npm.
present=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' |
    sed -n 's/^installed //p' | tr ', ' '\n')
missing=
for package in $wanted; do
    echo "$present" | grep -Fqx "$package" || missing="$missing $package"
done
if [ -z "$missing" ]; then
    echo "The packages for \"$*\" are already installed."
    exit
fi

echo "Installing:$missing"
sudo=
[ "$(id -u)" -eq 0 ] || sudo=sudo
# One unrelated source that is down fails the update; the installation says if that matters.
$sudo apt-get update -qq || true
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -o Dpkg::Use-Pty=0 \
    -o DPkg::Lock::Timeout=300 --no-install-recommends $missing >/dev/null
