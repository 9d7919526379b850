# shellcheck shell=sh
# The Test Anything Protocol for tests in shell. A test starts with `. "$GATE_SOURCE/t/tap.sh"`,
# which moves it into an empty temporary directory, and ends with `tap_done`.

tap_results=0
tap_failures=0
tap_directory=$(mktemp -d) || exit 1
trap 'rm -rf "$tap_directory"' EXIT
cd "$tap_directory" || exit 1

# tap_note TEXT...
tap_note() {
    printf '%s\n' "$@" | sed 's/^/# /'
}

# tap_report STATUS NAME [NOTE...]: a result, which passes if STATUS is 0 and else shows the notes.
tap_report() {
    tap_results=$((tap_results + 1))
    if [ "$1" -eq 0 ]; then
        printf 'ok %d - %s\n' "$tap_results" "$2"
        return 0
    fi
    tap_failures=$((tap_failures + 1))
    printf 'not ok %d - %s\n' "$tap_results" "$2"
    shift 2
    tap_note "$@"
    return 1
}

# tap_ok NAME COMMAND...: the command succeeds. It runs in a subshell.
tap_ok() {
    tap_output=$(shift && "$@" 2>&1)
    tap_report $? "$1" "$tap_output"
}

# tap_is GOT EXPECTED NAME
tap_is() {
    test "$1" = "$2"
    tap_report $? "$3" "     got: $1" "expected: $2"
}

# tap_contains TEXT PART NAME
tap_contains() {
    case $1 in
    *"$2"*) tap_report 0 "$3" ;;
    *) tap_report 1 "$3" "    got: $1" "without: $2" ;;
    esac
}

# tap_skip REASON NAME
tap_skip() {
    tap_report 0 "$2 # SKIP $1"
}

# tap_skip_all REASON: ends a test that cannot run at all.
tap_skip_all() {
    printf '1..0 # SKIP %s\n' "$1"
    exit 0
}

# tap_require PROGRAM...: skips the whole test unless all are installed.
tap_require() {
    for tap_program; do
        command -v "$tap_program" >/dev/null || tap_skip_all "$tap_program is not installed"
    done
}

tap_done() {
    [ "$tap_results" -gt 0 ] || tap_report 1 "the test checked something"
    printf '1..%d\n' "$tap_results"
    exit $((tap_failures > 0))
}
