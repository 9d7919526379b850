/* Cloning, copying, erasing and relating symbols, used well and misused. */
#include "support.h"

#include <stdio.h>
#include <string.h>

static const char program[] = "global @squares [3 x i64] = [0, 1, 4] constant\n"
                              "global @secret i64 = 5\n"
                              "export global @shared i64 = 100\n"
                              "global @handlers [1 x ptr] = [@odd]\n"
                              "func @square(i64 %n) -> i64 {\n"
                              "    %p = element i64 @squares, %n\n"
                              "    %square = load i64 %p\n"
                              "    return %square\n"
                              "}\n"
                              "export func @f(i64 %n) -> i64 attribute(\"strict\", \"yes\") {\n"
                              "    %square = call @square(%n)\n"
                              "    %base = load i64 @shared\n"
                              "    %sum = add i64 %square, %base\n"
                              "    return %sum\n"
                              "}\n"
                              "export func @tell(i64 %n) -> i64 {\n"
                              "    %square = call @square(%n)\n"
                              "    %secret = load i64 @secret\n"
                              "    return %secret\n"
                              "}\n"
                              "func @even() {\n"
                              "    call @odd()\n"
                              "    return\n"
                              "}\n"
                              "func @odd() {\n"
                              "    call @even()\n"
                              "    return\n"
                              "}\n"
                              "func @start() {\n"
                              "    return\n"
                              "}\n"
                              "constructor @start\n";

static gate_symbol symbol(gate_module *m, const char *name)
{
    return gate_module_find_symbol(m, name);
}

static void has_symbols(gate_module *m, const char *expected, const char *name)
{
    char names[256] = "";
    for (gate_symbol s = gate_module_first_symbol(m); s; s = gate_symbol_next(m, s))
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", *names ? " " : "",
                 gate_symbol_name(m, s));
    tap_is_string(names, expected, "%s", name);
}

static void test_clone(void)
{
    gate_module *m = parse(program);
    gate_circuit *original = circuit_named(m, "f");
    gate_circuit *clone = gate_circuit_clone(original, "f");
    gate_symbol name = gate_circuit_symbol(clone);
    tap_ok(strcmp(gate_symbol_name(m, name), "f") != 0 &&
               strcmp(gate_symbol_given_name(m, name), "f") == 0,
           "a clone's name is made unique");
    tap_is(gate_symbol_linkage(m, name), GATE_LINKAGE_INTERNAL, "it is internal");
    tap_is_string(gate_symbol_attribute(m, name, "strict"), "yes", "and has the attributes");
    refuses(m, gate_ref_erase(clone, gate_named(original, "sum")), GATE_ERROR_HANDLE,
            "not one of this circuit");
    gate_ref_replace_uses(clone, gate_named(clone, "base"), gate_arg(clone, 0));
    gate_symbol_set_linkage(m, name, GATE_LINKAGE_EXPORT);
    gives(m, gate_symbol_name(m, name), 2, 6, "the clone can be edited");
    gives(m, "f", 2, 104, "apart from the original");
    refuses(m, gate_circuit_clone(original, NULL), GATE_ERROR_ARGUMENT, "name");
    gate_module_free(m);
}

static void test_copy(void)
{
    gate_module *from = parse(program);
    gate_module *m = parse("export global @shared i64 = 200\n");
    gate_module_copy_circuit(m, circuit_named(from, "f"), "g");
    has_symbols(m, "shared g square squares", "a copy brings what is internal and constant");
    refuses(m, gate_module_copy_circuit(m, circuit_named(from, "tell"), "tell"), GATE_ERROR_SYMBOL,
            "secret is internal");
    refuses(m, gate_module_copy_circuit(m, circuit_named(from, "f"), "g"), GATE_ERROR_SYMBOL, "g");
    refuses(m, gate_module_copy_circuit(m, NULL, "h"), GATE_ERROR_HANDLE, "NULL");
    has_symbols(m, "shared g square squares", "a refused copy leaves nothing behind");

    gate_module *empty = gate_module_new("empty", NULL);
    gate_module_copy_circuit(empty, circuit_named(from, "f"), "f");
    tap_is(gate_symbol_get_kind(empty, symbol(empty, "shared")), GATE_SYMBOL_IMPORT,
           "what is neither there nor copied is imported");
    gate_module *narrow = parse("export global @shared i32 = 0\n");
    refuses(narrow, gate_module_copy_circuit(narrow, circuit_named(from, "f"), "f"),
            GATE_ERROR_TYPE, "shared is i32 here");
    gate_module *arm = gate_module_new("arm", "armv7-linux-gnueabihf");
    refuses(arm, gate_module_copy_circuit(arm, circuit_named(from, "f"), "f"), GATE_ERROR_TARGET,
            "armv7");
    tap_is_string(gate_module_error(from), NULL, "the original's module has no error from that");
    gate_module_free(from);
    gives(m, "g", 2, 204, "a copy outlives it, and finds other symbols by name");
    gate_module_free(m);
    gate_module_free(empty);
    gate_module_free(narrow);
    gate_module_free(arm);
}

static void test_erase(void)
{
    gate_module *m = parse(program);
    gate_symbol cycle[] = {symbol(m, "even"), symbol(m, "odd"), symbol(m, "handlers")};
    gate_circuit *even = circuit_named(m, "even");
    refuses(m, gate_symbol_erase(m, cycle[0]), GATE_ERROR_STATE, "even is still used by odd");
    refuses(m, gate_module_erase_symbols(m, cycle, 2), GATE_ERROR_STATE, "used by handlers");
    refuses(m, gate_symbol_erase(m, symbol(m, "start")), GATE_ERROR_STATE, "as a constructor");
    tap_ok(gate_module_erase_symbols(m, cycle, 3), "symbols that only use each other go together");
    refuses(m, gate_circuit_entry(even), GATE_ERROR_HANDLE, "erased");
    refuses(m, gate_symbol_erase(m, cycle[0]), GATE_ERROR_HANDLE, "erased");

    gate_circuit *f = circuit_named(m, "f");
    gate_ref base = gate_named(f, "base");
    gate_ref_replace_uses(f, base, gate_arg(f, 0));
    gate_ref_erase(f, base);
    tap_ok(gate_symbol_erase(m, symbol(m, "shared")), "a symbol goes once its last use has");
    gives(m, "f", 2, 6, "and the rest works");
    gate_symbol again = gate_global_find_or_new(m, "shared", gate_type_int(m, 8));
    tap_ok(again && again == gate_global_find_or_new(m, "shared", gate_type_int(m, 8)),
           "its name is free for a global that is found or made");
    refuses(m, gate_global_find_or_new(m, "shared", gate_type_int(m, 16)), GATE_ERROR_TYPE, "i8");
    gate_module_free(m);
}

static void test_keep_reached(void)
{
    gate_module *m = parse(program);
    gate_symbol roots[] = {symbol(m, "f"), symbol(m, "handlers"), NULL};
    refuses(m, gate_module_keep_reached(m, roots, 3), GATE_ERROR_HANDLE, "NULL");
    gate_module_keep_reached(m, roots, 2);
    has_symbols(m, "squares shared handlers square f even odd start",
                "roots keep what their gates and initialisers reach");
    gate_symbol_set_flags(m, symbol(m, "shared"), GATE_SYMBOL_KEEP);
    gate_module_keep_reached(m, NULL, 0);
    has_symbols(m, "shared start", "kept symbols and constructors need no root");
    gate_module_free(m);
}

static void test_users(void)
{
    gate_module *m = parse(program);
    gate_symbol square = symbol(m, "square");
    gate_circuit *first = gate_symbol_first_user(m, square);
    gate_circuit *second = gate_symbol_next_user(m, square, first);
    tap_ok(first == circuit_named(m, "f") && second == circuit_named(m, "tell") &&
               !gate_symbol_next_user(m, square, second),
           "a symbol lists its users in the module's order");
    gate_ref_erase(second, gate_named(second, "square"));
    gate_ptrtoint(second, gate_address(second, square), gate_type_int(m, 64));
    tap_ok(!gate_symbol_next_user(m, square, first), "a dead pure gate is no use");
    tap_ok(!gate_symbol_first_user(m, symbol(m, "f")) && !gate_module_error(m),
           "having no user is no error");
    refuses(m, gate_symbol_next_user(m, square, NULL), GATE_ERROR_HANDLE, "NULL");
    gate_module_free(m);
}

int main(void)
{
    test_clone();
    test_copy();
    test_erase();
    test_keep_reached();
    test_users();
    return tap_done();
}
