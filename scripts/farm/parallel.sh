#!/bin/bash
# Renders in shards with GNU parallel, then checks that every frame is there and current.
#   parallel.sh 8 --sshloginfile hosts -- fire.json --size 3840x2160 -o frames/
# Other machines must see the same folder, under the same path.
# shellcheck source=scripts/farm/common.sh
. "$(dirname "$0")/common.sh"

# Whole commands go in, so that parallel takes no {} in them for its own.
submit() {
    for ((shard = 1; shard <= shards; shard++)); do
        printf '%s\0' "cd ${PWD@Q} && $(shard_command "$shard" 1)"
    done | PARALLEL_SHELL=bash parallel --null "$@"
}

run_farm "$@"
