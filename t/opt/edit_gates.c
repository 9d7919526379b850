/* Each edit of gates and blocks, used well and misused. */
#include "support.h"

#include <stdlib.h>
#include <string.h>

static const char arithmetic[] = "export func @f(i64 %x) -> i64 {\n"
                                 "    %a = add i64 %x, 1\n"
                                 "    %b = add i64 %x, 2\n"
                                 "    %a3 = mul i64 %a, 3\n"
                                 "    %b3 = mul i64 %b, 3\n"
                                 "    %narrow = trunc i64 %x to i32\n"
                                 "    %wide = zext i32 %narrow to i64\n"
                                 "    %sum = add i64 %a3, %b3\n"
                                 "    %all = add i64 %sum, %wide\n"
                                 "    return %all\n"
                                 "}\n";

/* f(x) is 10 * x + 7. */
static const char effects[] = "global @cell i64 = 7\n"
                              "export func @f(i64 %x) -> i64 {\n"
                              "    %old = load i64 @cell at(\"a.js\", 3) attribute(\"k\", \"v\")\n"
                              "    store i64 @cell, %x\n"
                              "    %new = load i64 @cell\n"
                              "    %tens = mul i64 %new, 10\n"
                              "    %sum = add i64 %tens, %old\n"
                              "    return %sum\n"
                              "}\n";

static const char choice[] = "global @cell i64 = 0\n"
                             "export func @f(i64 %x) -> i64 {\n"
                             "    switch i64 %x, other\n"
                             "    case 1, one\n"
                             "    case 2, two\n"
                             "one:\n"
                             "    jump done(10)\n"
                             "two:\n"
                             "    jump done(20)\n"
                             "other:\n"
                             "    jump done(30)\n"
                             "done(i64 %n):\n"
                             "    %extra = load i64 @cell\n"
                             "    %sum = add i64 %n, %extra\n"
                             "    return %sum\n"
                             "}\n";

static gate_module *m;
static gate_circuit *c;

static void begin(const char *text)
{
    gate_module_free(m);
    m = parse(text);
    c = circuit_named(m, "f");
}

static gate_ref named(const char *name)
{
    return gate_named(c, name);
}

static gate_ref number(int64_t value)
{
    return gate_int(c, gate_type_int(m, 64), value);
}

static gate_ref cell(void)
{
    return gate_address(c, gate_module_find_symbol(m, "cell"));
}

static void test_set_input(void)
{
    begin(arithmetic);
    gate_ref a3 = named("a3");
    gate_ref b3 = named("b3");
    gate_ref a = named("a");
    gate_ref b = named("b");
    gate_ref_set_input(c, b, 1, number(5));
    gives(m, "f", 10, 33 + 45 + 10, "an input is set");
    tap_is((int64_t)count_uses(c, number(2)), 0, "and its old source loses the use");
    gate_ref_set_input(c, b, 1, number(1));
    tap_ok(gate_ref_resolve(c, b) == gate_ref_resolve(c, a), "a gate that becomes equal is merged");
    tap_ok(gate_ref_resolve(c, b3) == gate_ref_resolve(c, a3), "and so are its users");
    gives(m, "f", 10, 33 + 33 + 10, "which keeps the meaning");
}

static void test_set_input_misused(void)
{
    begin(arithmetic);
    char *before = strdup(gate_module_text(m));
    gate_ref a = named("a");
    gate_ref end = first_gate(c, GATE_OP_RETURN);
    refuses(m, gate_ref_set_input(c, a, 1, named("narrow")), GATE_ERROR_TYPE, "i32, expected i64");
    refuses(m, gate_ref_set_input(c, end, 2, named("narrow")), GATE_ERROR_TYPE, "expected i64");
    refuses(m, gate_ref_set_input(c, end, 0, a), GATE_ERROR_TYPE, "return");
    refuses(m, gate_ref_set_input(c, a, 2, a), GATE_ERROR_ARGUMENT, "`add` has 2 inputs");
    refuses(m, gate_ref_set_input(c, a, 0, NULL), GATE_ERROR_HANDLE, "NULL");
    refuses(m, gate_ref_set_input(c, gate_circuit_depend_entry(c), 0, end), GATE_ERROR_ARGUMENT,
            "keeps its `depend_entry`");
    refuses(m, gate_ref_add_input(c, a, a), GATE_ERROR_ARGUMENT, "add");
    refuses(m, gate_ref_remove_input(c, a, 0), GATE_ERROR_ARGUMENT, "add");
    gate_module *other = parse(arithmetic);
    refuses(m, gate_ref_set_input(c, a, 0, gate_named(circuit_named(other, "f"), "a")),
            GATE_ERROR_HANDLE, "not one of this circuit");
    gate_module_free(other);
    tap_is_string(gate_module_text(m), before, "refused edits change nothing");
    free(before);

    tap_ok(gate_ref_set_input(c, a, 0, named("a3")), "an edit may close a cycle");
    refuses(m, gate_module_verify(m), GATE_ERROR_VERIFY, "cycle");

    begin(choice);
    gate_ref narrow = gate_int(c, gate_type_int(m, 8), 1);
    refuses(m, gate_ref_set_input(c, first_gate(c, GATE_OP_SWITCH), 2, narrow), GATE_ERROR_TYPE,
            "its cases are i64");
}

static void test_add_and_remove_inputs(void)
{
    begin(choice);
    gate_ref join = named("done");
    gate_ref selector = named("n");
    gate_ref way = gate_ref_input(c, join, 0);
    gate_ref_remove_input(c, join, 0);
    tap_ok(gate_ref_value_count(c, selector) == 2 && gate_ref_value(c, selector, 0) == number(30),
           "a join's selectors lose the value of a way that is removed");
    tap_ok(gate_circuit_find_faults(c), "a jump to nowhere is a fault");
    gate_ref_add_input(c, join, way);
    tap_ok(gate_circuit_find_faults(c), "and so is a selector that lacks a value");
    refuses(m, gate_ref_add_input(c, selector, cell()), GATE_ERROR_TYPE, "ptr, expected i64");
    refuses(m, gate_ref_add_input(c, join, number(1)), GATE_ERROR_TYPE, "merge");
    gate_ref_add_input(c, selector, number(11));
    gives(m, "f", 1, 11, "the way is back, with its new value");
    gives(m, "f", 3, 30, "and the others are as they were");
}

static void test_replace_uses(void)
{
    begin(arithmetic);
    gate_ref x = gate_arg(c, 0);
    gate_ref doubled = gate_add(c, x, x);
    gate_ref_replace_uses(c, x, doubled);
    gives(m, "f", 10, 63 + 66 + 20, "uses move, except the replacement's own");
    tap_is((int64_t)count_uses(c, x), 2, "which are all that is left");
    refuses(m, gate_ref_replace_uses(c, doubled, named("narrow")), GATE_ERROR_TYPE,
            "the replacement is i32, expected i64");

    begin(effects);
    gate_ref_replace_uses(c, named("old"), number(1));
    gives(m, "f", 4, 41, "the value of an effect is replaced");
    tap_ok(gate_ref_input(c, first_gate(c, GATE_OP_STORE), 0) == named("old"),
           "and it keeps its place in the chain");

    gate_ref later = gate_placeholder(c, gate_type_int(m, 64));
    gate_ref_set_input(c, named("tens"), 1, later);
    gate_ref_replace_uses(c, later, number(100));
    tap_ok(gate_ref_resolve(c, later) == number(100), "a placeholder becomes its replacement");
    gives(m, "f", 4, 401, "everywhere");
}

static void test_erase(void)
{
    begin(effects);
    gate_ref old = named("old");
    refuses(m, gate_ref_erase(c, old), GATE_ERROR_STATE, "is still used by add");
    refuses(m, gate_ref_erase(c, gate_circuit_entry(c)), GATE_ERROR_ARGUMENT, "keeps its `entry`");
    gate_ref_erase(c, first_gate(c, GATE_OP_STORE));
    gives(m, "f", 4, 77, "an effect is erased, and its chain closes");

    gate_ref unused = gate_xor(c, old, number(9));
    tap_ok(gate_ref_erase(c, unused) && !count_uses(c, number(9)), "an erased gate uses nothing");
    refuses(m, gate_ref_erase(c, unused), GATE_ERROR_HANDLE, "erased");
    gate_ref again = gate_xor(c, old, number(9));
    tap_ok(again && again != unused, "and hash consing has forgotten it");
}

static void test_no_building_after_edits(void)
{
    begin(choice);
    gate_ref_set_input(c, first_gate(c, GATE_OP_SWITCH), 1, named("extra"));
    tap_ok(!gate_circuit_is_open(c), "a circuit whose first chain has no use is not blank");
    refuses(m, gate_return(c, number(1)), GATE_ERROR_STATE, "only edits can change it");
}

static void test_insert_and_move(void)
{
    begin(effects);
    refuses(m, gate_store(c, cell(), number(1)), GATE_ERROR_STATE, "edits");
    refuses(m, gate_circuit_insert_before(c, named("sum")), GATE_ERROR_ARGUMENT,
            "expected an effect or the end of a block");
    refuses(m, gate_circuit_insert_after(c, first_gate(c, GATE_OP_RETURN)), GATE_ERROR_ARGUMENT,
            "expected an effect or the head of a block");
    gate_circuit_insert_after(c, gate_circuit_entry(c));
    gate_store(c, cell(), number(1));
    gate_ref second = gate_store(c, cell(), number(2));
    gives(m, "f", 4, 42, "effects are inserted in order");
    gate_ref_move_before(c, second, named("new"));
    gives(m, "f", 4, 21, "an effect moves down its chain");
    gate_ref_move_before(c, named("new"), named("old"));
    gives(m, "f", 4, 11, "and up");
    refuses(m, gate_ref_move_before(c, named("sum"), second), GATE_ERROR_ARGUMENT,
            "expected an effect");

    gate_circuit_insert_before(c, second);
    gate_ref_erase(c, second);
    refuses(m, gate_store(c, cell(), number(3)), GATE_ERROR_STATE, "insert");
}

static void test_clone(void)
{
    begin(effects);
    gate_ref old = named("old");
    tap_ok(gate_ref_clone(c, named("sum")) == named("sum"), "a pure gate is its own clone");
    gate_circuit_insert_before(c, first_gate(c, GATE_OP_RETURN));
    gate_ref clone = gate_ref_clone(c, old);
    gate_ref_replace_uses(c, old, clone);
    gives(m, "f", 4, 44, "an effect is cloned at the point of insertion");
    tap_is(gate_ref_source(c, clone, GATE_SOURCE_LINE), 3, "with its source range");
    tap_is_string(gate_ref_attribute(c, clone, "k"), "v", "and its attributes");

    gate_ref operands[] = {gate_arg(c, 0), number(1000)};
    gate_ref_replace_uses(c, named("tens"), gate_ref_clone_with(c, named("tens"), operands, 2));
    gives(m, "f", 4, 4004, "a clone takes other values");
    refuses(m, gate_ref_clone_with(c, old, operands, 1), GATE_ERROR_TYPE, "load");
    refuses(m, gate_ref_clone(c, gate_circuit_entry(c)), GATE_ERROR_ARGUMENT,
            "expected an effect or a value");
}

static void test_split_edge(void)
{
    begin(choice);
    size_t blocks = gate_circuit_block_count(c);
    gate_block_id entry = gate_circuit_block(c, 0);
    gate_circuit_insert_before(c, gate_circuit_split_edge(c, named("done"), 1));
    gate_store(c, cell(), number(2));
    refuses(m, gate_block_head(c, entry), GATE_ERROR_HANDLE, "outdated");
    gate_circuit_insert_before(c, gate_circuit_split_edge(c, first_gate(c, GATE_OP_DEFAULT), 0));
    gate_store(c, cell(), number(3));
    tap_is((int64_t)gate_circuit_block_count(c), (int64_t)blocks + 2, "each split adds a block");
    gives(m, "f", 2, 22, "one on a way into a join");
    gives(m, "f", 9, 33, "one on the way into an arm");
    gives(m, "f", 1, 10, "and other ways miss them");
    refuses(m, gate_circuit_split_edge(c, named("done"), 3), GATE_ERROR_ARGUMENT, "has 3 inputs");
    refuses(m, gate_circuit_split_edge(c, gate_circuit_entry(c), 0), GATE_ERROR_ARGUMENT,
            "expected an arm, a merge or a loop");
}

static void test_insert_if(void)
{
    begin("export func @f(i64 %x) -> i64 {\n"
          "    %cell = slot i64\n"
          "    store i64 %cell, 1\n"
          "    %seen = load i64 %cell\n"
          "    return %seen\n"
          "}\n");
    gate_ref slot = named("cell"), x = gate_arg(c, 0);
    gate_ref end = gate_circuit_insert_if(c, named("seen"), gate_sgt(c, x, number(9)));
    gate_circuit_insert_before(c, end);
    gate_store(c, slot, x);
    gate_circuit_insert_before(c, gate_circuit_insert_if(c, end, gate_sgt(c, x, number(99))));
    gate_store(c, slot, number(99));
    gives(m, "f", 5, 1, "an inserted block is passed by");
    gives(m, "f", 50, 50, "or runs before the effect");
    gives(m, "f", 500, 99, "or before the end of a block");
    refuses(m, gate_circuit_insert_if(c, end, x), GATE_ERROR_TYPE, "is i64, expected i1");
    refuses(m, gate_circuit_insert_if(c, x, x), GATE_ERROR_ARGUMENT, "expected an effect");
}

static void test_inline(void)
{
    begin("import func @outside() -> i64\n"
          "weak func @weak() -> i64 {\n"
          "    return 0\n"
          "}\n"
          "export func @others() {\n"
          "    %import = call @outside()\n"
          "    %weak = call @weak()\n"
          "    return\n"
          "}\n"
          "export func @f(i64 %n) -> i64 noinline {\n"
          "    %last = eq i64 %n, 0\n"
          "    branch %last, stop, step\n"
          "stop:\n"
          "    return 1\n"
          "step:\n"
          "    %less = sub i64 %n, 1\n"
          "    %rest = call @f(%less)\n"
          "    %product = mul i64 %rest, %n\n"
          "    return %product\n"
          "}\n");
    gate_circuit *others = circuit_named(m, "others");
    refuses(m, gate_circuit_inline_call(others, gate_named(others, "import")), GATE_ERROR_ARGUMENT,
            "no direct call of a circuit");
    refuses(m, gate_circuit_inline_call(others, gate_named(others, "weak")), GATE_ERROR_UNSUPPORTED,
            "weak cannot be inlined: it is weak");
    gate_symbol_erase(m, gate_circuit_symbol(others));

    size_t blocks = gate_circuit_block_count(c);
    gate_ref call = named("rest");
    gate_circuit_inline_call(c, call);
    tap_is(gate_ref_opcode(c, call), GATE_OP_SELECTOR, "an inlined call names its result");
    tap_is((int64_t)gate_circuit_block_count(c), 2 * (int64_t)blocks, "the body is there twice");
    gives(m, "f", 5, 120, "a circuit that is inlined into itself works as before");
    gives(m, "f", 6, 720, "at even depths too");
}

int main(void)
{
    test_set_input();
    test_set_input_misused();
    test_add_and_remove_inputs();
    test_replace_uses();
    test_erase();
    test_no_building_after_edits();
    test_insert_and_move();
    test_clone();
    test_split_edge();
    test_insert_if();
    test_inline();
    gate_module_free(m);
    return tap_done();
}
