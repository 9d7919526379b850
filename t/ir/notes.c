/* What a front end attaches to circuits survives cloning and text, and literals are uniqued. */
#include "../circuits.h"

#include <math.h>

static const char odd_value[] = "\"quoted\"\\\n\tстрока 値";

static void annotate(const struct fixture *f)
{
    gate_circuit *c = f->c;
    gate_symbol_set_attribute(f->m, gate_circuit_symbol(c), "strict", "yes");
    gate_symbol_set_attribute(f->m, gate_circuit_symbol(c), "gone", "soon");
    gate_symbol_set_attribute(f->m, gate_circuit_symbol(c), "gone", "");
    gate_symbol_set_attribute(f->m, gate_circuit_symbol(c), "async", "no");
    gate_param_set_name(c, 1, "this");
    gate_param_set_attribute(c, 1, "role", "sender");
    gate_param_set_attribute(c, 1, "role", "receiver");
    gate_source_set(c, "app.js", 1, 1);
    gate_scope_begin(c);
    gate_var var = gate_var_new(c, "total", f->x);
    gate_var_set_attribute(c, var, "register", "r7");
    gate_scope_begin(c);
    gate_source_set_range(c, "app.js", 3, 5, 4, 9);
    gate_ref loaded = gate_load(c, f->i64, f->p);
    gate_ref_set_name(c, loaded, "field");
    gate_ref_set_attribute(c, loaded, "ключ", odd_value);
    gate_scope_end(c);
    gate_scope_end(c);
    gate_return(c, gate_add(c, loaded, gate_get(c, var)));
}

static void check_keys(gate_circuit *c, gate_ref load, const char *where)
{
    gate_module *m = gate_circuit_module(c);
    gate_symbol self = gate_circuit_symbol(c);
    tap_is_string(gate_symbol_attribute_key(m, self, 0), "async", "%s: the lowest key", where);
    tap_is_string(gate_symbol_attribute_key(m, self, 1), "strict", "%s: the next", where);
    tap_is_string(gate_symbol_attribute_key(m, self, 2), NULL, "%s: no removed key", where);
    tap_is_string(gate_param_attribute_key(c, 1, 0), "role", "%s: a parameter's key", where);
    tap_is_string(gate_param_attribute_key(c, 0, 0), NULL, "%s: not another's", where);
    tap_is_string(gate_declared_attribute_key(c, 0, 0), "register", "%s: a variable's key", where);
    tap_is_string(gate_ref_attribute_key(c, load, 0), "ключ", "%s: an effect's key", where);
}

static int scope_depth(gate_circuit *c, gate_ref ref)
{
    int depth = 0;
    for (gate_scope scope = gate_ref_scope(c, ref); scope; scope = gate_scope_parent(c, scope))
        depth++;
    return depth;
}

static void check_notes(gate_circuit *c, const char *where)
{
    gate_module *m = gate_circuit_module(c);
    gate_symbol self = gate_circuit_symbol(c);
    gate_ref load = gate_circuit_entry(c);
    while (load && gate_ref_opcode(c, load) != GATE_OP_LOAD)
        load = gate_ref_next(c, load);
    tap_is_string(gate_symbol_attribute(m, self, "strict"), "yes", "%s: a circuit's", where);
    tap_is_string(gate_symbol_attribute(m, self, "gone"), "", "%s: a removed one", where);
    tap_is_string(gate_param_name(c, 1), "this", "%s: a parameter's name", where);
    tap_is_string(gate_param_attribute(c, 1, "role"), "receiver", "%s: a parameter's", where);
    tap_is(gate_declared_count(c), 1, "%s: the declared variables", where);
    tap_is_string(gate_declared_name(c, 0), "total", "%s: a variable's name", where);
    tap_is_string(gate_declared_attribute(c, 0, "register"), "r7", "%s: a variable's", where);
    tap_is_string(gate_ref_name(c, load), "field", "%s: a gate's name", where);
    tap_is_string(gate_ref_attribute(c, load, "ключ"), odd_value, "%s: an effect's", where);
    tap_is_string(gate_ref_source_file(c, load), "app.js", "%s: the source file", where);
    tap_ok(gate_ref_source(c, load, GATE_SOURCE_LINE) == 3 &&
               gate_ref_source(c, load, GATE_SOURCE_COLUMN) == 5 &&
               gate_ref_source(c, load, GATE_SOURCE_END_LINE) == 4 &&
               gate_ref_source(c, load, GATE_SOURCE_END_COLUMN) == 9,
           "%s: the source range", where);
    check_keys(c, load, where);
    tap_is(scope_depth(c, load), 2, "%s: the scopes around a gate", where);
    tap_is(scope_depth(c, gate_circuit_entry(c)), 0, "%s: none around the entry", where);
    tap_is_string(gate_module_error(m), NULL, "%s: no error", where);
}

static gate_module *through_text(gate_module *m)
{
    const char *text = gate_module_text(m);
    return gate_module_parse("text", text, strlen(text), NULL, 0);
}

static void test_attributes(void)
{
    struct fixture f = fixture_new();
    annotate(&f);
    gate_module *parsed = through_text(f.m);
    gate_module *other = gate_module_new("other", NULL);
    check_notes(f.c, "as built");
    check_notes(gate_circuit_clone(f.c, "clone"), "cloned");
    check_notes(gate_module_copy_circuit(other, f.c, "copy"), "in another module");
    check_notes(gate_symbol_circuit(parsed, gate_module_find_symbol(parsed, "f")), "parsed");
    REFUSES(f.m, gate_ref_set_attribute(f.c, f.x, "k", "v"), ARGUMENT, "expected an effect");
    REFUSES(f.m, gate_param_set_attribute(f.c, 0, "", "v"), ARGUMENT, "needs a key");
    REFUSES(f.m, gate_param_set_name(f.c, 3, "w"), ARGUMENT, "no parameter 3");
    REFUSES(f.m, gate_param_attribute_key(f.c, 3, 0), ARGUMENT, "no parameter 3");
    REFUSES(f.m, gate_scope_parent(f.c, NULL), HANDLE, "the scope is NULL");
    gate_module_free(other);
    gate_module_free(parsed);
    gate_module_free(f.m);
}

/* Whether each literal has the next number, or had it already. */
static bool add_literals(gate_module *m)
{
    gate_literal literals[10];
    literals[0] = gate_literal_number(m, 0.0);
    literals[1] = gate_literal_number(m, -0.0);
    literals[2] = gate_literal_number_bits(m, 0x7ff8000000000000);
    literals[3] = gate_literal_number_bits(m, 0x7ff8000000000001);
    literals[4] = gate_literal_string(m, "a\0b", 3);
    literals[5] = gate_literal_bigint(m, "a\0b", 3);
    literals[6] = gate_literal_string(m, NULL, 0);
    literals[7] = gate_literal_list(m, NULL, 0);
    literals[8] = gate_literal_list(m, literals, 2);
    literals[9] = gate_literal_list(m, ITEMS(gate_literal, literals[8], literals[4]));
    bool is_numbered = gate_module_literal_count(m) == LENGTH(literals);
    for (size_t i = 0; i < LENGTH(literals); i++)
        is_numbered &=
            gate_literal_index(m, literals[i]) == i && gate_module_literal(m, i) == literals[i];
    return is_numbered;
}

static void test_literals(void)
{
    gate_module *m = gate_module_new("m", NULL);
    tap_ok(add_literals(m), "two zeros, two NaNs, strings and lists are all different literals");
    tap_ok(add_literals(m), "asking again gives the same ones");
    tap_ok(gate_literal_number(m, NAN) == gate_module_literal(m, 2), "a NaN equals its own bits");
    gate_literal string = gate_module_literal(m, 4);
    gate_literal list = gate_module_literal(m, 9);
    tap_ok(gate_literal_get_kind(m, string) == GATE_LITERAL_STRING &&
               gate_literal_size(m, string) == 3 &&
               memcmp(gate_literal_bytes(m, string), "a\0b", 4) == 0,
           "a string keeps its bytes");
    tap_ok(gate_literal_size(m, list) == 2 && gate_literal_item(m, list, 1) == string,
           "a list keeps its items");
    gate_module *parsed = through_text(m);
    tap_ok(gate_module_literal_count(parsed) == 10 && add_literals(parsed),
           "text keeps literals and their numbers");
    REFUSES(m, gate_literal_list(m, ITEMS(gate_literal, gate_module_literal(parsed, 0))), HANDLE,
            "not one of this module");
    REFUSES(m, gate_literal_bytes(m, list), TYPE, "a list has items");
    REFUSES(m, gate_literal_item(m, list, 2), ARGUMENT, "among 2");
    gate_module_free(parsed);
    gate_module_free(m);
}

int main(void)
{
    test_attributes();
    test_literals();
    return tap_done();
}
