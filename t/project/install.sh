#!/bin/sh
# An installed copy, staged under DESTDIR, serves a program outside the tree through pkg-config.
# shellcheck disable=SC2317 # tap_ok calls the functions.
# shellcheck source=t/tap.sh
. "$GATE_SOURCE/t/tap.sh"

stage=$PWD/stage
run_make() {
    MAKEFLAGS='' make -s -C "$GATE_BUILD" DESTDIR="$stage" "$1"
}
installed() {
    find "$stage" -name "$1" | head -n 1
}

tap_ok "make install honours DESTDIR" run_make install || tap_done

PKG_CONFIG_PATH=$(dirname "$(installed gate.pc)")
LD_LIBRARY_PATH=$(dirname "$(installed libgate.so)")
export PKG_CONFIG_PATH LD_LIBRARY_PATH PKG_CONFIG_SYSROOT_DIR="$stage"
export PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1
cp "$GATE_SOURCE/examples/gcd.c" "$GATE_SOURCE/examples/call_gcd.c" .

# build PACKAGE ARGUMENT...
# shellcheck disable=SC2046,SC2086 # Flags are split into words on purpose.
build() {
    package=$1
    shift
    $CC ${GATE_SANITIZERS:+-fsanitize=$GATE_SANITIZERS} "$@" $(pkg-config --cflags --libs "$package")
}
call_gcd() {
    $CC call_gcd.c gcd.o -o call_gcd && rm gcd.o && ./call_gcd
}

tap_is "$(pkg-config --modversion gate)" "$GATE_VERSION" "pkg-config finds it"
tap_ok "the first program builds" build gate gcd.c -o gcd
tap_is "$(./gcd && call_gcd)" "gcd(1071, 462) = 21" "and its object links and runs"
tap_is "$("$(installed gatec)" "$GATE_SOURCE/examples/gcd.gate" -o gcd.o && call_gcd)" \
    "gcd(1071, 462) = 21" "so does the object from gatec"

cat >seven.gate <<'END'
export func @main() -> i32 {
    return 7
}
END
# run_seven ENGINE: prints what gatec says, and then its status.
run_seven() {
    "$(installed gatec)" --run --engine "$1" seven.gate 2>&1
    echo "status $?"
}
loads_llvm() {
    LD_DEBUG=files run_seven "$1" | grep -c 'calling init: .*libLLVM'
}
tap_is "$(loads_llvm fast) $(loads_llvm interp) $(loads_llvm llvm)" "0 0 1" \
    "only the LLVM engine loads LLVM"
module=$(installed gate-llvm.so)
mv "$module" aside.so
tap_is "$(run_seven fast)" "status 7" "the fast engine runs without the LLVM module"
tap_is "$(run_seven llvm | grep -c "$module is missing; install it\|^status 1$")" 2 \
    "and the LLVM engine says what is missing"
mv aside.so "$module"

cat >walk.c <<'END'
#include <gate/runtime.h>
int main(void)
{
    gate_walker *walker = gate_walker_new(0, 8, 0);
    int failed = !walker;
    gate_walker_free(walker);
    return failed;
}
END
tap_ok "a program builds against libgate-rt alone" build gate-rt walk.c -o walk
tap_ok "and runs" ./walk

for page in gatec.1 libgate.3; do
    if command -v man >/dev/null; then
        tap_is "$(MANWIDTH=80 man --warnings -l "$(installed $page)" 2>&1 >/dev/null; echo $?)" 0 \
            "$page is installed and well-formed"
    else
        tap_skip "man is not installed" "$page is installed and well-formed"
    fi
done

# run_installed LANGUAGE VARIABLE=VALUE EXAMPLE: the setting takes the place of t/run's own.
run_installed() {
    case " $GATE_BINDINGS " in
    *" $1 "*)
        tap_is "$("$GATE_BUILD/t/run" --with "$1" env "$2" "$3" "$GATE_SOURCE/examples/$4" 2>&1)" \
            21 "$4 runs on the installed binding"
        ;;
    *) tap_skip "the $1 binding is not built" "$4 runs on the installed binding" ;;
    esac
}
run_installed python "PYTHONPATH=$(dirname "$(dirname "$(installed py.typed)")")" "$PYTHON" gcd.py
run_installed perl "PERL5LIB=$(dirname "$(installed Gate.pm)")" "$PERL" gcd.pl
run_installed lua "LUA_CPATH=$(dirname "$(installed gate.so)")/?.so" "$LUA" gcd.lua

tap_ok "make uninstall runs" run_make uninstall
tap_is "$(find "$stage" ! -type d)" "" "and leaves no file"
tap_done
