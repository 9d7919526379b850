#!/bin/sh
# The examples that stand alone print what they should.
# shellcheck source=t/tap.sh
. "$GATE_SOURCE/t/tap.sh"

examples=$GATE_SOURCE/examples

# shellcheck disable=SC2086 # Flags are split into words on purpose.
tap_ok "query.c builds" $CC -Wall -Wextra -Werror $GATE_CFLAGS "$examples/query.c" $GATE_LIBS -o query
# 199.90 - 50.00 + 10.00 + 11.00; then 10^21 and 0.10 more.
tier="170.90 from 6 rows
1000000000000000000171.00 from 6 rows
numeric overflow
numeric overflow"
tap_is "$($GATE_EMULATOR ./query 2>times.txt)" "$tier
$tier" "on both tiers, the query kernel filters, sums and finds overflow"

# script LANGUAGE EXAMPLE EXPECTED
script() {
    case " $GATE_BINDINGS " in
    *" $1 "*) tap_is "$("$GATE_BUILD/t/run" "--$1" "$examples/$2" 2>&1)" "$3" "$2" ;;
    *) tap_skip "the $1 binding is not built" "$2" ;;
    esac
}
script python gcd.py 21
script perl gcd.pl 21
script lua gcd.lua 21
if "$PYTHON" -c 'import numpy' 2>/dev/null; then
    script python fused.py "the fused loop agrees with NumPy"
else
    tap_skip "NumPy is not installed" fused.py
fi
tap_done
