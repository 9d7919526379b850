#!/bin/sh
# pip installs the Python package into a fresh virtual environment, with no index to download from:
# from the wheel of `make wheel`, and from the committed sources. `make check-pip` runs this.
# shellcheck source=t/tap.sh
. "$GATE_SOURCE/t/tap.sh"

unset PYTHONPATH
cp "$GATE_SOURCE/examples/gcd.py" .
cat > engine.py << 'END'
import sys
from gate import capi

text = "export func @square(i64 %n) -> i64 {\n%r = mul i64 %n, %n\nreturn %r\n}\n"
module = capi.module_parse("square", text, None, 0)
options, jit = capi.options_new(), capi.jit_new()
capi.options_set_engine(options, getattr(capi, f"ENGINE_{sys.argv[1].upper()}"))
unit = capi.jit_add(jit, module, options)
print(capi.engine_name(capi.jit_circuit_engine(jit, unit, 0)), capi.jit_function(jit, "square")(7))
END

# check NAME REQUIREMENT
check() {
    tap_ok "$1: a virtual environment is made" "$PYTHON" -m venv "$1" &&
        tap_ok "$1: pip installs it" "$1/bin/pip" install --no-index --no-cache-dir "$2" || return
    tap_is "$("$1/bin/python" gcd.py 2>&1)" 21 "$1: the example runs"
    for engine in llvm fast; do
        tap_is "$("$1/bin/python" engine.py $engine 2>&1)" "$engine 49" "$1: $engine compiles"
    done
    tap_is "$(ldd "$1"/lib/*/site-packages/gate/capi.so | grep -c 'libgate\|not found')" 0 \
        "$1: it needs no libgate.so"
    tap_ok "$1: pip removes it" "$1/bin/pip" uninstall --yes libgate
    tap_is "$(find "$1" -name '*gate*')" "" "$1: and leaves no file"
}

check wheel "$(echo "$GATE_BUILD/dist/libgate-$GATE_VERSION"-*.whl)"
check git "git+file://$GATE_SOURCE"
tap_done
