#!/bin/sh
# The files that derive from the opcode table are current.
# shellcheck source=t/tap.sh
. "$GATE_SOURCE/t/tap.sh"

tap_ok "the constructors and the reference agree with the opcode table" \
    python3 "$GATE_SOURCE/tools/opcodes/generate.py" --check "$GATE_SOURCE"
tap_done
