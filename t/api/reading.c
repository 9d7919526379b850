/* What can be asked of types, constants, symbols, gates and opcodes. */
#include "../circuits.h"

/* The expected figures are what gcc gives for `struct { char a; long long b; void *c; short d; }`
 * and `struct { char a; float __attribute__((vector_size(16))) b; }` on each target. */
static void test_layout(const char *target, uint32_t word, uint64_t size, uint64_t vector_offset)
{
    gate_module *m = gate_module_new("m", target);
    gate_type i8 = gate_type_int(m, 8);
    gate_type fields[] = {i8, gate_type_int(m, 64), gate_type_ptr(m), gate_type_int(m, 16)};
    gate_type record = gate_type_struct(m, fields, 4);
    gate_type packed = gate_type_packed_struct(m, fields, 4);
    gate_type lanes = gate_type_vector(m, gate_type_f32(m), 4);
    tap_is(gate_type_bits(m, gate_type_intptr(m)), word, "%s: pointer width", target);
    tap_is(gate_type_size(m, gate_type_tagged(m)), 8, "%s: tagged is 64 bits", target);
    tap_is(gate_type_offset(m, record, 1), 8, "%s: field offset", target);
    tap_is(gate_type_size(m, record), size, "%s: struct size", target);
    tap_is(gate_type_offset(m, gate_type_array(m, record, 3), 2), 2 * size, "%s: stride", target);
    tap_is(gate_type_size(m, packed), 11 + word / 8, "%s: packed size", target);
    tap_is(gate_type_alignment(m, packed), 1, "%s: packed alignment", target);
    tap_is(gate_type_offset(m, gate_type_struct(m, TYPES(i8, lanes)), 1), vector_offset,
           "%s: vector alignment", target);
    tap_ok(gate_type_struct(m, fields, 4) == record && packed != record, "%s: interned", target);
    gate_module_free(m);
}

static void test_signature(void)
{
    struct fixture f = fixture_new();
    gate_module *m = f.m;
    gate_type plain = gate_type_function(m, f.i8, TYPES(f.i8, f.ptr));
    gate_type rich = gate_signature_with_param(m, plain, 0, GATE_PARAM_SEXT, 0);
    rich = gate_signature_with_result(m, rich, GATE_PARAM_ZEXT, 0);
    rich = gate_signature_with_flags(m, rich, GATE_SIGNATURE_THROWS);
    rich = gate_signature_with_convention(m, rich, GATE_CONVENTION_FAST);
    tap_ok(gate_type_get_kind(m, rich) == GATE_TYPE_FUNCTION && gate_type_count(m, rich) == 2 &&
               gate_type_member(m, rich, 1) == f.ptr && gate_signature_result(m, rich) == f.i8,
           "a signature tells its types");
    tap_ok(gate_signature_param_flags(m, rich, 0) == GATE_PARAM_SEXT &&
               gate_signature_result_flags(m, rich) == GATE_PARAM_ZEXT &&
               gate_signature_flags(m, rich) == GATE_SIGNATURE_THROWS &&
               gate_signature_convention(m, rich) == GATE_CONVENTION_FAST,
           "and all that was added to it");
    tap_is(gate_signature_param_flags(m, plain, 0), 0, "the one it came from is unchanged");
    tap_is_string(gate_type_name(m, gate_type_int(m, 37)), "i37", "a type has its name in text");
    gate_module_free(m);
}

static void test_constants(void)
{
    struct fixture f = fixture_new();
    gate_module *m = f.m;
    gate_constant wide = gate_constant_int(m, gate_type_int(m, 100), -2);
    gate_constant text = gate_constant_string(m, "hi");
    gate_constant address = gate_constant_address(m, gate_circuit_symbol(f.c), 16);
    gate_type pair = gate_type_struct(m, TYPES(f.ptr, f.i8));
    gate_constant zeros[] = {gate_constant_zero(m, f.ptr), gate_constant_int(m, f.i8, 0)};
    tap_is(gate_constant_low_bits(m, wide), -2, "a wide constant's low bits");
    tap_is(gate_constant_high_bits(m, wide), 0xfffffffff, "its sign fills the width, no more");
    tap_is(gate_constant_low_bits(m, gate_constant_float(m, gate_type_f32(m), 0.1)), 0x3dcccccd,
           "a float is rounded to its type");
    tap_is(gate_type_count(m, gate_constant_type(m, text)), 3, "a string ends in a zero");
    tap_is(gate_constant_low_bits(m, gate_constant_member(m, text, 1)), 'i', "and has members");
    tap_ok(gate_constant_bytes(m, ITEMS(uint8_t, 'h', 'i', 0)) == text, "equal bytes are equal");
    tap_ok(gate_constant_list(m, pair, zeros, 2) == gate_constant_zero(m, pair),
           "a list of zeros is zero");
    tap_ok(gate_constant_symbol(m, address) == gate_circuit_symbol(f.c) &&
               gate_constant_low_bits(m, address) == 16 && !gate_constant_symbol(m, wide),
           "an address has a symbol and an offset");
    tap_is_string(gate_module_error(m), NULL, "none of that was an error");
    gate_module_free(m);
}

static const char *symbol_order(gate_module *m)
{
    static char order[64];
    size_t size = 0;
    for (gate_symbol s = gate_module_first_symbol(m); s; s = gate_symbol_next(m, s))
        order[size++] = gate_symbol_name(m, s)[0];
    order[size] = 0;
    return order;
}

static void test_symbols(void)
{
    struct fixture f = fixture_new();
    gate_module *m = f.m;
    gate_symbol self = gate_circuit_symbol(f.c);
    gate_symbol global = gate_global_find_or_new(m, "g", f.i8);
    gate_symbol import = gate_import(m, "i", f.i8);
    gate_symbol alias = gate_alias_new(m, "a", global, 0);
    tap_is_string(symbol_order(m), "fgia", "symbols stand in the order of their making");
    gate_symbol_move_before(m, alias, self);
    gate_symbol_move_after(m, self, import);
    tap_is_string(symbol_order(m), "agif", "until they are moved");
    tap_ok(gate_global_find_or_new(m, "g", f.i8) == global && gate_import(m, "i", f.i8) == import &&
               gate_module_find_symbol(m, "a") == alias && !gate_module_find_symbol(m, "b"),
           "they are found by name");
    tap_ok(gate_symbol_get_kind(m, alias) == GATE_SYMBOL_ALIAS &&
               gate_symbol_circuit(m, self) == f.c && !gate_symbol_circuit(m, global) &&
               gate_circuit_module(f.c) == m && gate_symbol_type(m, import) == f.i8,
           "and tell what they name");
    tap_ok(gate_global_initializer(m, global) == gate_constant_zero(m, f.i8), "globals start zero");

    gate_symbol second =
        gate_circuit_symbol(gate_circuit_new_unique(m, "f", gate_symbol_type(m, self)));
    gate_symbol third = gate_global_new_unique(m, "f", f.i8);
    tap_ok(gate_module_find_symbol(m, gate_symbol_name(m, second)) == second &&
               gate_module_find_symbol(m, gate_symbol_name(m, third)) == third &&
               gate_module_find_symbol(m, "f") == self,
           "a taken name is made unique on request");
    tap_is_string(gate_symbol_given_name(m, second), "f", "the given name is kept");
    tap_is(gate_symbol_linkage(m, second), GATE_LINKAGE_INTERNAL, "such a symbol is internal");
    tap_is_string(gate_module_error(m), NULL, "none of that was an error");
    gate_module_free(m);
}

static void test_inputs_and_uses(void)
{
    struct fixture f = fixture_new();
    gate_circuit *c = f.c;
    gate_ref square = gate_apply(c, GATE_OP_MUL, GATE_FLAG_NUW, REFS(f.x, f.x));
    gate_ref store = gate_store(c, f.p, square);
    gate_return(c, f.x);
    gate_ref end = gate_use_user(c, gate_ref_first_use(c, store));
    tap_is(gate_ref_opcode(c, end), GATE_OP_RETURN, "the last effect's use is the block's end");
    tap_ok(gate_ref_input_count(c, end) == 3 &&
               gate_ref_input(c, end, 0) == gate_circuit_entry(c) &&
               gate_ref_input(c, end, 1) == store && gate_ref_input(c, end, 2) == f.x,
           "whose inputs are a state, a depend and a value");
    tap_ok(gate_ref_input_kind(c, end, 0) == GATE_INPUT_STATE &&
               gate_ref_input_kind(c, end, 1) == GATE_INPUT_DEPEND &&
               gate_ref_input_kind(c, end, 2) == GATE_INPUT_VALUE,
           "and say so");
    tap_ok(gate_ref_value_count(c, store) == 2 && gate_ref_value(c, store, 1) == square,
           "values can be asked for alone");
    tap_ok(gate_ref_type(c, square) == f.i64 && gate_ref_type(c, store) == f.none &&
               gate_ref_flags(c, square) == GATE_FLAG_NUW,
           "a gate has a type and flags");
    size_t uses = 0;
    for (gate_use use = gate_ref_first_use(c, f.x); use; use = gate_use_next(c, use))
        uses += gate_ref_input(c, gate_use_user(c, use), gate_use_index(c, use)) == f.x;
    tap_is(uses, 3, "every input is a use");
    REFUSES(f.m, gate_ref_input(c, end, 3), ARGUMENT, "no input 3 among 3");
    gate_module_free(f.m);
}

static void test_immediates(void)
{
    struct fixture f = fixture_new();
    gate_module *m = f.m;
    gate_circuit *c = f.c;
    gate_symbol self = gate_circuit_symbol(c);
    gate_access plain = gate_access_plain(m);
    gate_access heap = gate_access_with_region(m, plain, gate_region_get(m, "heap"));
    gate_access stack = gate_access_with_region(m, plain, gate_region_get(m, "stack"));
    gate_access both = gate_access_with_region(m, stack, gate_region_get(m, "heap"));
    gate_ref slot = gate_slot(c, f.f64, 32);
    gate_ref copy = gate_memcpy(c, slot, f.p, f.x, stack, heap);
    gate_ref call = gate_call(c, self, REFS(f.x, f.y, f.p));
    tap_ok(gate_ref_constant(c, number(&f, 5)) == gate_constant_int(m, f.i64, 5) &&
               !gate_ref_constant(c, f.x),
           "a const has a constant");
    tap_ok(gate_ref_named_type(c, slot) == f.f64 && gate_ref_immediate(c, slot, 1) == 32 &&
               gate_ref_immediate(c, slot, 0) == gate_type_immediate(m, f.f64),
           "a slot has a type and an alignment");
    tap_ok(gate_ref_access(c, copy, 0) == stack && gate_ref_access(c, copy, 1) == heap &&
               gate_ref_immediate(c, copy, 1) == gate_access_immediate(m, heap),
           "a copy describes both sides");
    tap_ok(gate_ref_symbol(c, call) == self &&
               gate_ref_named_type(c, call) == gate_symbol_type(m, self),
           "a call has a callee and a signature");
    tap_ok(gate_ref_new_with(c, GATE_OP_ADDRESS, f.none, 0, gate_symbol_immediate(m, self), 0, NULL,
                             0) == gate_address(c, self),
           "the raw layer makes the same gates");
    tap_ok(!gate_access_may_alias(m, heap, stack) && gate_access_may_alias(m, heap, both) &&
               gate_access_may_alias(m, heap, plain),
           "accesses alias if their regions meet");
    tap_is_string(gate_module_error(m), NULL, "none of that was an error");
    gate_module_free(m);
}

static gate_ref call_with(const struct fixture *f, const char *name, uint64_t symbol_flags,
                          uint64_t signature_flags)
{
    gate_type signature = gate_type_function(f->m, f->i64, NULL, 0);
    gate_symbol callee =
        gate_import(f->m, name, gate_signature_with_flags(f->m, signature, signature_flags));
    gate_symbol_set_flags(f->m, callee, symbol_flags);
    return gate_call(f->c, callee, NULL, 0);
}

static void test_effects(void)
{
    struct fixture f = fixture_new();
    gate_circuit *c = f.c;
    gate_access shaky = gate_access_with_volatile(f.m, gate_access_plain(f.m), true);
    gate_ref unchecked = gate_apply(c, GATE_OP_SDIV, GATE_FLAG_UNCHECKED, REFS(f.x, f.y));
    tap_is(gate_ref_effects(c, gate_add(c, f.x, f.y)), GATE_EFFECT_NONE, "add has no effect");
    tap_is(gate_ref_effects(c, gate_load(c, f.i8, f.p)), GATE_EFFECT_READS, "a load reads");
    tap_is(gate_ref_effects(c, gate_store(c, f.p, f.x)), GATE_EFFECT_WRITES, "a store writes");
    tap_is(gate_ref_effects(c, gate_sdiv(c, f.x, f.y)), GATE_EFFECT_TRAPS, "a division may trap");
    tap_is(gate_ref_effects(c, unchecked), GATE_EFFECT_NONE, "unless it is unchecked");
    tap_ok(gate_ref_effects(c, gate_load_at(c, f.i8, f.p, f.x, shaky)) & GATE_EFFECT_UNKNOWN,
           "a volatile load does more than read");
    tap_ok(gate_ref_effects(c, call_with(&f, "any", 0, 0)) & GATE_EFFECT_UNKNOWN, "so does a call");
    tap_is(gate_ref_effects(c, call_with(&f, "peek", GATE_SYMBOL_READONLY, 0)), GATE_EFFECT_READS,
           "unless its callee promises");
    tap_ok(gate_ref_effects(c, call_with(&f, "allocate", 0, GATE_SIGNATURE_COLLECTS)) &
               GATE_EFFECT_COLLECTS,
           "a call may collect");
    gate_module_free(f.m);
}

static void test_opcode_table(void)
{
    size_t count = 0;
    size_t whole = 0;
    for (gate_opcode op = gate_opcode_next(GATE_OP_INVALID); op; op = gate_opcode_next(op)) {
        count++;
        whole += gate_opcode_find(gate_opcode_name(op)) == op && *gate_opcode_meaning(op);
    }
    tap_ok(count > 100 && whole == count, "each of %zu opcodes has a name and a meaning", count);
    tap_ok(!gate_opcode_name(17) && !gate_opcode_meaning(9999) && !gate_opcode_find("nop"),
           "unknown opcodes have neither");
    tap_ok(gate_opcode_is_pure(GATE_OP_ADD) && !gate_opcode_is_pure(GATE_OP_UDIV), "purity");
    tap_is(gate_opcode_flags(GATE_OP_ADD), GATE_FLAG_NSW | GATE_FLAG_NUW, "allowed flags");
    tap_is(gate_opcode_effects(GATE_OP_LOAD), GATE_EFFECT_READS, "effects");
    tap_ok(gate_opcode_least_inputs(GATE_OP_RETURN, GATE_INPUT_STATE) == 1 &&
               gate_opcode_most_inputs(GATE_OP_RETURN, GATE_INPUT_DEPEND) == 1 &&
               gate_opcode_least_inputs(GATE_OP_RETURN, GATE_INPUT_VALUE) == 0 &&
               gate_opcode_most_inputs(GATE_OP_RETURN, GATE_INPUT_VALUE) == 1 &&
               gate_opcode_most_inputs(GATE_OP_MERGE, GATE_INPUT_STATE) > 100000,
           "input shapes");
}

int main(void)
{
    test_layout("x86_64-linux-gnu", 64, 32, 16);
    test_layout("aarch64-linux-gnu", 64, 32, 16);
    test_layout("armv7-linux-gnueabihf", 32, 24, 8);
    test_signature();
    test_constants();
    test_symbols();
    test_inputs_and_uses();
    test_immediates();
    test_effects();
    test_opcode_table();
    return tap_done();
}
