#!/bin/sh
# Fails if an object file holds arithmetic whose result differs between machines: a fused
# multiply-add, an approximate reciprocal or a call to one of libm's transcendental functions.
set -eu

opcodes='\b(v?fn?m(add|sub)[a-z0-9]*|fml[as]|v?r(cp|sqrt)(14)?[ps][sd]|fr(ecp|sqrt)e)\s'
functions=' U (a?(sin|cos|tan)h?|sincos|atan2|exp(2|m1)?|log(2|10|1p)?|pow|cbrt|hypot|fma)f?$'
status=0
for object in "$@"; do
    if objdump -d --no-show-raw-insn "$object" | grep -Em1 "$opcodes" ||
        nm "$object" | grep -E "$functions"; then
        echo "$object would not give the same pixels everywhere" >&2
        status=1
    fi
done
exit $status
