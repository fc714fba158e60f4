#!/bin/sh
# Runs apt-get for any architecture, with its lists and downloads in FOLDER and as if nothing were
# installed. It needs no root, and leaves the machine's own apt as it is.
# Usage: private.sh FOLDER deb|deb-src ARCHITECTURE ARGUMENT...
set -eu
mkdir -p "$1/lists/partial" "$1/archives/partial" "$1/empty"
folder=$(realpath "$1") type=$2 architecture=$3
shift 3

sources=$("$(dirname "$0")/sources.sh")
echo "$sources" | sed "s/^/$type /" >"$folder/sources.list"
: >"$folder/status"
cat >"$folder/apt.conf" <<END
Dir::Etc::sourcelist "$folder/sources.list";
Dir::Etc::sourceparts "$folder/empty";
Dir::State "$folder";
Dir::State::status "$folder/status";
Dir::Cache "$folder";
APT::Architecture "$architecture";
#clear APT::Architectures;
APT::Architectures "$architecture";
APT::Sandbox::User "$(id -un)";
#clear APT::Update;
END
apt-get -qq -c "$folder/apt.conf" update
apt-get -qq -c "$folder/apt.conf" "$@"
