#!/bin/sh
# Runs the unit tests, the golden frames and the command-line tests, and adds up their results.
# Usage: run-tests.sh BUILD_FOLDER UNIT_TEST...
set -u
build=$1
shift
log=$build/test.log
passed=0
failed=0

# Counts a suite from its log. One that stops early without naming a failure counts as one.
tally() {
    status=$1 good=$2 bad=$3
    if [ "$status" -ne 0 ]; then
        cat "$log"
        [ "$bad" -gt 0 ] || bad=1
    fi
    echo "$4: $good ok, $bad not ok"
    passed=$((passed + good))
    failed=$((failed + bad))
}

# The number before a word on the log's last line, as in "12 passed, 1 failed".
reported() {
    tail -n 1 "$log" | grep -Eo "[0-9]+ $1" | grep -Eo '[0-9]+' || echo 0
}

for program in "$@"; do
    CMOCKA_MESSAGE_OUTPUT=TAP "$program" >"$log" 2>&1
    tally $? "$(grep -c '^ok' "$log")" "$(grep '^not ok' "$log" | grep -vc '# SKIP')" \
        "${program##*/}"
done

"$build/brazier" test scenes --golden "$GOLDEN" >"$log" 2>&1
tally $? "$(reported passed)" "$(reported failed)" goldens

BRAZIER=$(realpath "$build/brazier") "$PYTHON" -m pytest -q -p no:cacheprovider tests/cli >"$log" 2>&1
tally $? "$(reported passed)" "$(reported failed)" "command line"

echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
