#!/bin/sh
# Holds one build to the golden images exactly, with each instruction set that it can use here.
# Usage: test-each-isa.sh GOLDEN_FOLDER BUILD_FOLDER [EMULATOR...]
set -eu
golden=$1 build=$2
shift 2

status=0
for isa in baseline avx2 avx512; do
    export BRAZIER_ISA=$isa
    version=$("$@" "$build/brazier" --version)
    if [ $isa != baseline ] && ! echo "$version" | grep -qiw $isa; then
        continue
    fi
    if "$@" "$build/brazier" test scenes --golden "$golden" --tolerance 0 --quiet \
        --report "$build/report-$isa" >"$build/$isa.log" 2>&1; then
        echo "${build##*/}, $isa: $(tail -n 1 "$build/$isa.log")"
    else
        sed "s|^|${build##*/}, $isa: |" "$build/$isa.log"
        status=1
    fi
done
exit $status
