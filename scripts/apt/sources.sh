#!/bin/sh
# Prints "ADDRESS SUITE COMPONENT" for each of this machine's apt sources that belongs to its
# distribution, leaving out third parties'.
set -eu
for origin in Debian Ubuntu; do
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Created-By: Packages' "Origin: $origin"
done | awk '!seen[$0]++' | grep . || {
    echo "apt knows no Debian or Ubuntu source. Run apt-get update first." >&2
    exit 2
}
