#!/bin/sh
# pip installs the Python package into a fresh virtual environment, with no index to download from:
# from the wheel of `make wheel`, and from the committed sources. `make check-pip` runs this.
# shellcheck source=tap.sh
. "$GATE_SOURCE/t/tap.sh"

unset PYTHONPATH
cp "$GATE_SOURCE/examples/gcd.py" .

# check NAME REQUIREMENT
check() {
    tap_ok "$1: a virtual environment is made" "$PYTHON" -m venv "$1" &&
        tap_ok "$1: pip installs it" "$1/bin/pip" install --no-index --no-cache-dir "$2" || return
    tap_is "$("$1/bin/python" gcd.py 2>&1)" 21 "$1: the example runs"
    tap_is "$(ldd "$1"/lib/*/site-packages/gate/capi.so | grep -c 'libgate\|not found')" 0 \
        "$1: it needs no libgate.so"
    tap_ok "$1: pip removes it" "$1/bin/pip" uninstall --yes libgate
    tap_is "$(find "$1" -name '*gate*')" "" "$1: and leaves no file"
}

check wheel "$(echo "$GATE_BUILD/dist/libgate-$GATE_VERSION"-*.whl)"
check git "git+file://$GATE_SOURCE"
tap_done
