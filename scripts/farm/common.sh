# shellcheck shell=bash
# What the submitters share. Each defines `submit`, then calls `run_farm "$@"`.
set -euo pipefail
brazier=${BRAZIER:-brazier}

usage() {
    echo "Usage: $0 SHARDS [ENGINE OPTION]... -- INPUT... [RENDER OPTION]..." >&2
    exit 2
}

# The command that renders one shard, quoted for a shell. Both arguments are left for it to expand.
shard_command() {
    local shard=$1 threads=$2
    printf '%s' "${brazier@Q} render --resume --threads $threads --shard $shard/$shards ${render[*]@Q}"
}

# Needs no --clean, and says which frames are missing or out of date.
check() {
    local argument kept=()
    for argument in "${render[@]}"; do
        [[ $argument == --clean ]] || kept+=("$argument")
    done
    "$brazier" render --check --shard 1/1 "${kept[@]}" "$@"
}

run_farm() {
    [[ ${1:-} =~ ^[1-9][0-9]*$ ]] || usage
    shards=$1
    shift
    local engine=() status=0
    while (($# > 0)) && [[ $1 != -- ]]; do
        engine+=("$1")
        shift
    done
    (($# > 1)) || usage
    render=("${@:2}")

    # A mistake shows here once, and not in every shard's log.
    check --quiet >/dev/null || status=$?
    ((status <= 1)) || exit "$status"

    submit "${engine[@]}" || {
        status=$?
        echo "$0: not every shard succeeded; run this again to render what is left" >&2
        check
        exit "$status"
    }
    check
}
