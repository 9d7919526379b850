/* <gate/text.h>: what the API builds has a spelling, and any circuit can be shown. */
#include "../tap.h"

#include <gate/gate.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static gate_module *parse(const char *text)
{
    return gate_module_parse("input", text, strlen(text), NULL, 0);
}

/* Also that the text reads back as itself. */
static void check_text(gate_module *m, const char *expected, const char *name)
{
    tap_is_string(gate_module_error(m), NULL, "%s: built", name);
    tap_is_string(gate_module_text(m), expected, "%s: printed", name);
    gate_module *copy = parse(expected);
    tap_is_string(gate_module_error(copy) ? gate_module_error(copy) : gate_module_text(copy),
                  expected, "%s: read back", name);
    gate_module_free(copy);
    gate_module_free(m);
}

static void check_graphviz(const char *dot, const char *name)
{
    if (system("command -v dot >/dev/null")) {
        tap_skip("dot is not installed", "Graphviz accepts %s", name);
        return;
    }
    /* A warning counts as a failure. */
    FILE *pipe = popen("said=$(dot -Tsvg 2>&1 >/dev/null) && test -z \"$said\"", "w");
    if (pipe)
        fputs(dot, pipe);
    tap_is(pipe ? pclose(pipe) : -1, 0, "Graphviz accepts %s", name);
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

/* f(i32, ptr) -> i32 */
static gate_circuit *new_circuit(gate_module *m)
{
    gate_type params[] = {gate_type_int(m, 32), gate_type_ptr(m)};
    return gate_circuit_new(m, "f", gate_type_function(m, params[0], params, 2));
}

/* Spellings */

static void test_variables(void)
{
    gate_module *m = gate_module_new("loop", NULL);
    gate_circuit *c = new_circuit(m);
    gate_type i32 = gate_type_int(m, 32);
    gate_label again = gate_label_new(c, "again");
    gate_label twin = gate_label_new(c, "again");
    gate_var n = gate_var_new(c, "n", gate_arg(c, 0));
    gate_param_set_name(c, 0, "n");
    gate_jump(c, again);
    gate_bind(c, again);
    gate_set(c, n, gate_load(c, i32, gate_offset(c, gate_arg(c, 1), gate_get(c, n))));
    gate_branch_weighted(c, gate_eq(c, gate_get(c, n), gate_arg(c, 0)), twin, again, 1, 99);
    gate_bind(c, twin);
    gate_return(c, gate_int(c, i32, -1));
    check_text(m,
               "version 1\nmodule \"loop\"\n\n"
               "export func @f(i32 %n, ptr %0) -> i32 {\n"
               "    jump again(%n)\n"
               "again(i32 %n.1):\n"
               "    %1 = offset %0, %n.1\n"
               "    %2 = load i32 %1\n"
               "    %3 = eq i32 %2, %n\n"
               "    branch %3, again.1 weight(1), again(%2) weight(99)\n"
               "again.1:\n"
               "    return -1\n"
               "}\n",
               "variables, and names that clash");
}

static void test_symbols(void)
{
    gate_module *m = gate_module_new("symbols", "arm64-linux-gnu");
    gate_type ptr = gate_type_ptr(m);
    gate_type pair = gate_type_packed_struct(m, (gate_type[]){gate_type_f32(m), ptr}, 2);
    gate_symbol outside = gate_import(m, "outside", gate_type_array(m, ptr, 0));
    gate_symbol_set_linkage(m, outside, GATE_LINKAGE_WEAK);
    gate_symbol data = gate_global_new(m, "data", pair);
    gate_constant fields[] = {gate_constant_bits(m, gate_type_f32(m), 0xff800001, 0),
                              gate_constant_address(m, outside, -8)};
    gate_global_set_initializer(m, data, gate_constant_list(m, pair, fields, 2));
    gate_symbol_set_flags(m, data, GATE_SYMBOL_CONSTANT | GATE_SYMBOL_KEEP);
    gate_symbol_set_alignment(m, data, 64);
    gate_symbol_set_attribute(m, data, "a\"key", "a\nvalue");
    gate_symbol_move_before(m, gate_alias_new(m, "field", data, 4), outside);
    gate_circuit *c =
        gate_circuit_new_unique(m, "data", gate_type_function(m, gate_type_void(m), NULL, 0));
    gate_return_void(c);
    gate_module_add_destructor(m, gate_circuit_symbol(c), 0);
    check_text(m,
               "version 1\nmodule \"symbols\"\ntarget \"aarch64-linux-gnu\"\n\n"
               "export alias @field = @data + 4\n\n"
               "weak import global @outside [0 x ptr]\n\n"
               "export global @data packed {f32, ptr} = {-nan:0x1, @outside - 8} constant keep "
               "align(64) attribute(\"a\\\"key\", \"a\\nvalue\")\n\n"
               "func @data.1() given(\"data\") {\n    return\n}\n\n"
               "destructor @data.1 priority(0)\n",
               "symbols");
}

static void test_front_end_data(void)
{
    gate_module *m = gate_module_new("notes", NULL);
    gate_literal items[] = {gate_literal_number(m, -0.0), gate_literal_string(m, "a\0\xff", 3),
                            gate_literal_bigint(m, "\0\1", 2)};
    gate_literal_list(m, items, 3);
    gate_circuit *c = new_circuit(m);
    gate_param_set_attribute(c, 1, "rest", "yes");
    gate_source_set_range(c, "a.js", 1, 2, 3, 4);
    gate_scope_begin(c);
    gate_var v = gate_var_new(c, "v", gate_arg(c, 0));
    gate_var_set_attribute(c, v, "let", "1");
    gate_source_set(c, "a.js", 2, 0);
    gate_access access =
        gate_access_with_region(m, gate_access_plain(m), gate_region_get(m, "heap"));
    access = gate_access_with_ordering(m, access, GATE_ORDERING_RELEASE);
    gate_ref store = gate_store_at(c, gate_arg(c, 1), gate_int(c, gate_type_int(m, 64), 0),
                                   gate_get(c, v), gate_access_with_volatile(m, access, true));
    gate_ref_set_attribute(c, store, "statement", "7");
    gate_scope_end(c);
    gate_trap(c, GATE_TRAP_USER);
    check_text(
        m,
        "version 1\nmodule \"notes\"\n\nregion heap\n\n"
        "literal 0 number -0.0\n"
        "literal 1 string \"a\\00\\ff\"\n"
        "literal 2 bigint \"\\00\\01\"\n"
        "literal 3 list(0, 1, 2)\n\n"
        "scope 1 at(\"a.js\", 1, 2, 3, 4)\n"
        "variable 1 \"v\" i32 at(\"a.js\", 1, 2, 3, 4) scope(1) attribute(\"let\", \"1\")\n\n"
        "export func @f(i32 %0, ptr %1 attribute(\"rest\", \"yes\")) -> i32 "
        "at(\"a.js\", 1, 2, 3, 4) {\n"
        "    declare 1\n"
        "    watch 1, %0 at(\"a.js\", 1, 2, 3, 4) scope(1)\n"
        "    store i32 %1, %0 volatile release regions(heap) at(\"a.js\", 2) scope(1) "
        "attribute(\"statement\", \"7\")\n"
        "    trap 256 at(\"a.js\", 2)\n"
        "}\n",
        "a front end's data");
}

/* Lines have one order, so the arms of a fork stand one after the other. */
static void test_fork(void)
{
    gate_module *m = gate_module_new("fork", NULL);
    gate_circuit *c = new_circuit(m);
    gate_type none = gate_type_void(m);
    gate_ref start = gate_circuit_depend_entry(c);
    gate_ref arms[] = {
        gate_ref_new(c, GATE_OP_LOAD, gate_type_int(m, 32), 0, (gate_ref[]){start, gate_arg(c, 1)},
                     2),
        gate_ref_new(c, GATE_OP_OPAQUE, none, 0, &start, 1),
    };
    gate_ref both = gate_ref_new(c, GATE_OP_DEPEND_AND, none, 0, arms, 2);
    gate_ref_new(c, GATE_OP_RETURN, none, 0, (gate_ref[]){gate_circuit_entry(c), both, arms[0]}, 3);
    tap_contains(gate_circuit_dot(c, GATE_VIEW_GATES), "depend_and", "a picture shows a fork");
    check_text(m,
               "version 1\nmodule \"fork\"\n\n"
               "export func @f(i32 %0, ptr %1) -> i32 {\n"
               "    %2 = load i32 %1\n    opaque\n    return %2\n}\n",
               "a fork");
}

/* Circuits that do not verify */

static void test_unfinished(void)
{
    gate_module *m = gate_module_new("unfinished", NULL);
    gate_circuit *c = new_circuit(m);
    gate_ref loaded = gate_load(c, gate_type_int(m, 32), gate_arg(c, 1));
    tap_contains(gate_circuit_text(c), " load i32 (", "an open circuit is shown gate by gate");
    check_graphviz(gate_circuit_dot(c, GATE_VIEW_BLOCKS), "an open circuit");
    gate_return(c, loaded);
    tap_ok(gate_module_verify(m), "and can be finished afterwards");
    gate_module_free(m);
}

static void test_faulty(void)
{
    gate_module *m = parse("func @f(i1 %c, ptr %p) -> i32 {\n"
                           "    branch %c, one, other\n"
                           "one:\n"
                           "    %\"a\\\"\\n\\\\\" = load i32 %p\n"
                           "    return 0\n"
                           "other:\n"
                           "    return %\"a\\\"\\n\\\\\"\n"
                           "}\n");
    tap_is(gate_module_error_code(m), GATE_ERROR_VERIFY, "a use that is not dominated is a fault");
    const char *text = gate_module_text(m);
    const char *mark = strstr(text, "\n    ; ^ error: ");
    while (mark && mark[-1] != '\n')
        mark--;
    tap_ok(mark && strstr(mark, " return (") < strchr(mark, '\n') &&
               count_of(text, "; ^ error: ") == 1,
           "the text marks the faulty gate, and no other");
    for (gate_view view = GATE_VIEW_GATES; view <= GATE_VIEW_BLOCKS; view++) {
        const char *dot = gate_module_dot(m, view);
        tap_is(count_of(dot, "class=fault"), 1, "view %d marks one gate", view);
        tap_contains(strstr(dot, "class=fault"), "does not dominate", "and says why");
        check_graphviz(dot, "a faulty circuit");
    }
    tap_is(gate_module_error_code(m), GATE_ERROR_VERIFY, "showing leaves the error as it was");
    gate_module_free(m);
}

/* Misuse */

static void check_refused(gate_module *m, gate_error_code code, const char *part)
{
    tap_ok(gate_module_error_code(m) == code && strstr(gate_module_error(m), part), "refused: %s",
           part);
    gate_module_free(m);
}

static void test_misuse(void)
{
    static const char text[] = "global @g i8";
    check_refused(gate_module_parse("input", NULL, 1, NULL, 0), GATE_ERROR_ARGUMENT, "NULL");
    check_refused(gate_module_parse("input", NULL, 0, NULL, 0), GATE_ERROR_SYNTAX, "empty");
    check_refused(gate_module_parse("input", text, 12, NULL, 2), GATE_ERROR_ARGUMENT, "flags");
    check_refused(gate_module_parse("input", text, 12, "vax", 0), GATE_ERROR_TARGET, "vax");
    check_refused(gate_module_parse("input", text, 11, NULL, 0), GATE_ERROR_SYNTAX, "found `i`");
    check_refused(gate_module_parse_file(NULL, NULL, 0), GATE_ERROR_ARGUMENT, "NULL");
    check_refused(gate_module_parse_file(tap_path("none"), NULL, 0), GATE_ERROR_IO, "No such file");

    gate_module *m = parse(text);
    tap_ok(!gate_module_dot(m, (gate_view)2), "an unknown view gives no picture");
    check_refused(m, GATE_ERROR_ARGUMENT, "unknown view");
    m = parse(text);
    tap_ok(!gate_module_write_text(m, tap_path("none/out")), "nor a missing directory a file");
    check_refused(m, GATE_ERROR_IO, "none/out");
    tap_ok(!gate_module_text(NULL) && !gate_circuit_text(NULL), "NULL flows on");
}

int main(void)
{
    test_variables();
    test_symbols();
    test_front_end_data();
    test_fork();
    test_unfinished();
    test_faulty();
    test_misuse();
    return tap_done();
}
