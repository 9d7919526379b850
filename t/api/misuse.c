/* Each way to misuse the building calls gives an error that names the cause, and changes nothing.
 */
#include "../circuits.h"

#include <stdlib.h>

static void test_first_error_stays(void)
{
    struct fixture f = fixture_new();
    gate_ref sum = gate_add(f.c, f.x, gate_float(f.c, f.f64, 1));
    tap_ok(!gate_return(f.c, gate_mul(f.c, sum, sum)), "NULL flows through later calls");
    tap_is_string(gate_module_error(f.m), "f: add: operand 2 is f64, expected i64",
                  "the first error stays");
    tap_ok(gate_return(f.c, f.y), "building goes on");
    tap_ok(!gate_compile(f.m, NULL), "compiling refuses while the error is pending");
    tap_is(gate_module_error_code(f.m), GATE_ERROR_TYPE, "and keeps its code");
    gate_module_clear_error(f.m);
    tap_is_string(gate_module_error(f.m), NULL, "clearing forgets it");
    tap_is(fixture_run(&f, 1, 2), 2, "the refused calls left no trace");
    gate_module_free(f.m);
}

static void test_source_position(void)
{
    struct fixture f = fixture_new();
    gate_source_set(f.c, "query.sql", 12, 7);
    gate_fadd(f.c, f.x, f.y);
    tap_is_string(gate_module_error(f.m),
                  "query.sql:12:7: f: fadd: operand 1 is i64, expected a float",
                  "an error names the user's position");
    gate_module_free(f.m);
}

static void test_null_owners(void)
{
    tap_ok(!gate_type_int(NULL, 8) && !gate_circuit_new(NULL, "f", NULL) && !gate_arg(NULL, 0) &&
               !gate_add(NULL, NULL, NULL) && !gate_compile(NULL, NULL),
           "a NULL owner fails every call");
    tap_is(gate_module_error_code(NULL), GATE_ERROR_MEMORY, "a NULL module was never allocated");
    gate_module_clear_error(NULL);
    gate_module_free(NULL);
}

static void test_target(void)
{
    gate_module *m = gate_module_new("m", "vax-dec-ultrix");
    gate_module_clear_error(m);
    tap_ok(!gate_compile(m, NULL), "a module for an unknown target never compiles");
    expect_error(m, GATE_ERROR_TARGET, "unknown target 'vax-dec-ultrix'", "and says why");
    gate_module_free(m);

    static const char *const spellings[][2] = {
        {"x86_64-unknown-linux-gnu", "x86_64-linux-gnu"},
        {"x86_64-pc-linux-gnu", "x86_64-linux-gnu"},
        {"arm64-linux-gnu", "aarch64-linux-gnu"},
        {"aarch64-unknown-linux-gnu", "aarch64-linux-gnu"},
        {"arm-linux-gnueabihf", "armv7-linux-gnueabihf"},
        {"armv7-unknown-linux-gnueabihf", "armv7-linux-gnueabihf"},
        {"x86_64-pc-windows-msvc", NULL},
        {"x86_64-linux-gnux32", NULL},
        {"arm64-apple-darwin", NULL},
        {"riscv64-unknown-linux-gnu", "riscv64-linux-gnu"},
        {"riscv32-linux-gnu", NULL},
        {"aarch64_be-linux-gnu", NULL},
        {"armv7-linux-gnueabi", NULL},
        {"", NULL},
    };
    for (size_t i = 0; i < LENGTH(spellings); i++) {
        m = gate_module_new("m", spellings[i][0]);
        tap_is_string(gate_module_target(m), spellings[i][1], "the target '%s'", spellings[i][0]);
        gate_module_free(m);
    }
}

static void test_handles(void)
{
    struct fixture f = fixture_new();
    struct fixture other = fixture_new();
    gate_module *m = f.m;
    gate_circuit *sibling = gate_circuit_new(m, "g", gate_type_function(m, f.i64, &f.i64, 1));
    gate_label label = gate_label_new(f.c, "l");
    REFUSES(m, gate_add(f.c, f.x, NULL), HANDLE, "f: add: the gate is NULL");
    REFUSES(m, gate_add(f.c, f.x, other.x), HANDLE, "not one of this circuit");
    REFUSES(m, gate_add(f.c, f.x, gate_arg(sibling, 0)), HANDLE, "not one of this circuit");
    REFUSES(m, gate_add(f.c, f.x, (gate_ref)label), HANDLE, "not one of this circuit");
    REFUSES(m, gate_add(f.c, f.x, (gate_ref)&f), HANDLE, "not one of this circuit");
    REFUSES(m, gate_return(f.c, NULL), HANDLE, "the gate is NULL");
    REFUSES(m, gate_jump(sibling, label), HANDLE, "the label is not one of this circuit");
    REFUSES(m, gate_get(f.c, NULL), HANDLE, "the variable is NULL");
    REFUSES(m, gate_int(f.c, other.i64, 1), HANDLE, "the type is not one of this module");
    REFUSES(m, gate_address(f.c, gate_circuit_symbol(other.c)), HANDLE, "the symbol is not");
    REFUSES(m, gate_const(f.c, gate_constant_zero(other.m, other.i8)), HANDLE, "the constant is");
    REFUSES(m, gate_load_at(f.c, f.i8, f.p, f.x, NULL), HANDLE, "the access is NULL");
    tap_is_string(gate_module_error(other.m), NULL, "a foreign handle's owner is left alone");

    gate_module_free(other.m);
    REFUSES(m, gate_neg(f.c, other.x), HANDLE, "not one of this circuit");
    gate_symbol erased = gate_circuit_symbol(sibling);
    gate_symbol_erase(m, erased);
    REFUSES(m, gate_arg(sibling, 0), HANDLE, "g: gate_arg: the circuit was erased");
    REFUSES(m, gate_address(f.c, erased), HANDLE, "the symbol g was erased");
    gate_ref dead = gate_neg(f.c, f.x);
    gate_return(f.c, f.x);
    gate_ref_erase(f.c, dead);
    REFUSES(m, gate_not(f.c, dead), HANDLE, "the gate was erased");
    gate_module_free(m);
}

static void test_types(void)
{
    struct fixture f = fixture_new();
    gate_module *m = f.m;
    gate_type narrow = gate_type_function(m, f.none, &f.i8, 1);
    REFUSES(m, gate_type_int(m, 0), ARGUMENT, "1 to 128 bits, not 0");
    REFUSES(m, gate_type_int(m, 129), ARGUMENT, "1 to 128 bits, not 129");
    REFUSES(m, gate_type_vector(m, f.ptr, 2), TYPE, "integers or floats, not ptr");
    REFUSES(m, gate_type_vector(m, f.i8, 0), ARGUMENT, "lanes, not 0");
    REFUSES(m, gate_type_array(m, f.none, 2), TYPE, "cannot hold void");
    REFUSES(m, gate_type_struct(m, &narrow, 1), TYPE, "cannot hold");
    REFUSES(m, gate_type_struct(m, NULL, 2), ARGUMENT, "the array is NULL, but its count is 2");
    REFUSES(m, gate_type_function(m, f.none, &f.none, 1), TYPE, "parameter 1, void");
    REFUSES(m, gate_type_function(m, narrow, NULL, 0), TYPE, "the result");
    REFUSES(m, gate_signature_with_flags(m, f.i8, 0), TYPE, "got i8, expected a signature");
    REFUSES(m, gate_signature_with_flags(m, narrow, 1ULL << 40), ARGUMENT, "unknown");
    REFUSES(m, gate_signature_with_convention(m, narrow, 77), ARGUMENT, "unknown convention 77");
    REFUSES(m, gate_signature_with_param(m, narrow, 1, 0, 0), ARGUMENT, "no parameter 1");
    REFUSES(m, gate_signature_with_param(m, narrow, 0, GATE_PARAM_NOALIAS, 0), TYPE, "parameter 1");
    REFUSES(m, gate_signature_with_fixed(m, narrow, 0), ARGUMENT, "only a variadic");
    REFUSES(m, gate_import(m, "g", narrow), TYPE, "sext or zext");
    REFUSES(m, gate_circuit_new(m, "g", f.i64), TYPE, "g cannot have the type i64");
    REFUSES(m, gate_type_member(m, narrow, 1), ARGUMENT, "no member 1");
    REFUSES(m, gate_type_offset(m, f.i64, 0), TYPE, "expected a struct or an array");
    gate_module_free(m);
}

static void test_constants(void)
{
    struct fixture f = fixture_new();
    gate_module *m = f.m;
    gate_type pair = gate_type_struct(m, TYPES(f.i8, f.i64));
    gate_constant byte = gate_constant_int(m, f.i8, 1);
    REFUSES(m, gate_int(f.c, f.i8, 256), ARGUMENT, "256 does not fit i8");
    REFUSES(m, gate_int(f.c, f.i8, -129), ARGUMENT, "-129 does not fit i8");
    REFUSES(m, gate_int(f.c, f.f64, 1), TYPE, "the type is f64");
    REFUSES(m, gate_float(f.c, f.i64, 1), TYPE, "i64");
    REFUSES(m, gate_constant_bits(m, f.i64, 0, 1), ARGUMENT, "do not fit i64");
    REFUSES(m, gate_constant_zero(m, f.none), TYPE, "void");
    REFUSES(m, gate_constant_list(m, pair, &byte, 1), ARGUMENT, "has 2 members, but 1");
    REFUSES(m, gate_constant_list(m, pair, ITEMS(gate_constant, byte, byte)), TYPE, "member 2");
    REFUSES(m, gate_constant_string(m, NULL), ARGUMENT, "NULL");
    gate_module_free(m);
}

static void test_symbols(void)
{
    struct fixture f = fixture_new();
    gate_module *m = f.m;
    gate_symbol self = gate_circuit_symbol(f.c);
    gate_symbol global = gate_global_new(m, "counter", f.i64);
    gate_symbol import = gate_import(m, "errno", f.i32);
    gate_constant byte = gate_constant_int(m, f.i8, 1);
    REFUSES(m, gate_global_new(m, "f", f.i8), SYMBOL, "the name f is taken");
    REFUSES(m, gate_global_new(m, "", f.i8), ARGUMENT, "needs a name");
    REFUSES(m, gate_global_new(m, NULL, f.i8), ARGUMENT, "a name is NULL");
    REFUSES(m, gate_global_new(m, "nothing", f.none), TYPE, "cannot have the type void");
    REFUSES(m, gate_global_find_or_new(m, "counter", f.i8), TYPE, "is i64 already, not i8");
    REFUSES(m, gate_import(m, "errno", f.i64), TYPE, "is i32 already, not i64");
    REFUSES(m, gate_global_set_initializer(m, global, byte), TYPE, "is i8, expected i64");
    REFUSES(m, gate_global_set_initializer(m, self, byte), ARGUMENT, "only a global");
    REFUSES(m, gate_symbol_set_linkage(m, import, GATE_LINKAGE_INTERNAL), ARGUMENT, "an import");
    REFUSES(m, gate_symbol_set_linkage(m, global, 9), ARGUMENT, "unknown linkage");
    REFUSES(m, gate_symbol_set_flags(m, self, 1ULL << 33), ARGUMENT, "unknown symbol flags");
    REFUSES(m, gate_symbol_set_flags(m, self, GATE_SYMBOL_CONSTANT), ARGUMENT, "a function");
    REFUSES(m, gate_symbol_set_flags(m, global, GATE_SYMBOL_COLD), ARGUMENT, "data cannot");
    REFUSES(m, gate_symbol_set_alignment(m, global, 24), ARGUMENT, "power of two");
    REFUSES(m, gate_alias_new(m, "other", import, 0), ARGUMENT, "other");
    REFUSES(m, gate_module_add_constructor(m, self, 0), TYPE, "without parameters");
    REFUSES(m, gate_module_set_trap_handler(m, self), TYPE, "the trap handler f");
    gate_module_free(m);
}

static void test_operands(void)
{
    struct fixture f = fixture_new();
    gate_module *m = f.m;
    gate_circuit *c = f.c;
    gate_ref byte = gate_trunc(c, f.x, f.i8);
    gate_ref pair = gate_sadd_overflow(c, f.x, f.y);
    gate_ref lanes = gate_splat(c, f.x, gate_type_vector(m, f.i64, 2));
    REFUSES(m, gate_arg(c, 3), ARGUMENT, "the index is 3, but the circuit has 3 parameters");
    REFUSES(m, gate_add(c, f.x, byte), TYPE, "operand 2 is i8, expected i64");
    REFUSES(m, gate_add(c, f.p, f.p), TYPE, "operand 1 is ptr, expected an integer");
    REFUSES(m, gate_add(c, f.x, gate_store(c, f.p, f.x)), TYPE, "a `store` without a value");
    REFUSES(m, gate_slt(c, f.p, f.p), TYPE, "expected an integer");
    REFUSES(m, gate_bswap(c, byte), TYPE, "a multiple of 16 bits");
    REFUSES(m, gate_select(c, f.x, f.x, f.y), TYPE, "operand 1 is i64, expected i1");
    REFUSES(m, gate_zext(c, f.x, f.i64), TYPE, "i64 is no wider than i64");
    REFUSES(m, gate_trunc(c, byte, f.i64), TYPE, "i64 is no narrower than i8");
    REFUSES(m, gate_trunc(c, lanes, f.i8), TYPE, "another number of lanes");
    REFUSES(m, gate_bitcast(c, byte, f.f64), TYPE, "another number of bits");
    REFUSES(m, gate_extract_at(c, pair, 2), ARGUMENT, "has no member 2");
    REFUSES(m, gate_extract(c, pair, f.x), ARGUMENT, "must be a constant");
    REFUSES(m, gate_insert_at(c, pair, byte, 0), TYPE, "operand 2 is i8, expected i64");
    REFUSES(m, gate_reduce(c, GATE_OP_SUB, 0, lanes), ARGUMENT, "cannot combine lanes with sub");
    REFUSES(m, gate_apply(c, GATE_OP_ADD, 0, &f.x, 1), ARGUMENT, "has 1 operand, expected 2");
    REFUSES(m, gate_apply(c, 9999, 0, &f.x, 1), ARGUMENT, "unknown opcode 9999");
    REFUSES(m, gate_apply(c, GATE_OP_RETURN, 0, &f.x, 1), ARGUMENT, "needs more than operands");
    REFUSES(m, gate_apply(c, GATE_OP_NOT, GATE_FLAG_NSW, &f.x, 1), ARGUMENT, "cannot be nsw");
    REFUSES(m, gate_apply(c, GATE_OP_NEG, 1ULL << 50, &f.x, 1), ARGUMENT, "unknown flags");
    REFUSES(m, gate_convert(c, GATE_OP_ADD, 0, f.x, f.i8), ARGUMENT, "no conversion");
    gate_module_free(m);
}

static void test_effects(void)
{
    struct fixture f = fixture_new();
    gate_module *m = f.m;
    gate_circuit *c = f.c;
    gate_ref zero = number(&f, 0);
    gate_ref byte = gate_trunc(c, f.x, f.i8);
    gate_access plain = gate_access_plain(m);
    gate_access release = gate_access_with_ordering(m, plain, GATE_ORDERING_RELEASE);
    gate_access skewed = gate_access_with_alignment(m, release, 4);
    gate_type variadic = gate_signature_with_flags(m, gate_type_function(m, f.i32, &f.ptr, 1),
                                                   GATE_SIGNATURE_VARIADIC);
    gate_symbol print = gate_import(m, "printf", variadic);
    gate_symbol self = gate_circuit_symbol(c);
    REFUSES(m, gate_load(c, f.i64, f.x), TYPE, "expected ptr or tagged");
    REFUSES(m, gate_load(c, f.none, f.p), TYPE, "the type is void");
    REFUSES(m, gate_load_at(c, f.i64, f.p, zero, release), ARGUMENT, "cannot be release");
    REFUSES(m, gate_store_at(c, f.p, zero, f.x, skewed), ARGUMENT, "naturally aligned");
    REFUSES(m, gate_store_at(c, f.p, zero, gate_float(c, f.f64, 0), release), TYPE, "not to f64");
    REFUSES(m, gate_cmpxchg(c, f.p, zero, f.x, f.y, plain), ARGUMENT, "needs an atomic ordering");
    REFUSES(m, gate_atomic_rmw(c, 99, f.p, zero, f.x, release), ARGUMENT, "atomic operation");
    REFUSES(m, gate_memcpy(c, f.p, f.p, byte, plain, plain), TYPE, "expected i32 or i64");
    REFUSES(m, gate_memset(c, f.p, byte, f.x, release), ARGUMENT, "cannot be atomic");
    REFUSES(m, gate_fence(c, GATE_ORDERING_RELAXED), ARGUMENT, "acquire or stronger");
    REFUSES(m, gate_prefetch(c, f.p, false, 4), ARGUMENT, "locality");
    REFUSES(m, gate_slot(c, f.i64, 3), ARGUMENT, "power of two");
    REFUSES(m, gate_field(c, f.i64, f.p, 0), TYPE, "no members");
    REFUSES(m, gate_access_with_alignment(m, plain, 3), ARGUMENT, "power of two");
    REFUSES(m, gate_call(c, self, &f.x, 1), ARGUMENT, "has 1 argument, expected 3");
    REFUSES(m, gate_call(c, self, REFS(f.x, f.p, f.p)), TYPE, "argument 2 is ptr, expected i64");
    REFUSES(m, gate_call(c, print, REFS(f.p, byte)), TYPE, "promote it as C does");
    REFUSES(m, gate_call(c, gate_global_new(m, "data", f.i8), NULL, 0), TYPE, "cannot call");
    REFUSES(m, gate_va_start(c, f.p), TYPE, "the circuit is not variadic");
    gate_return(c, f.x);
    tap_is(gate_block_ref_count(c, gate_circuit_block(c, 0)), 2, "no refused effect was added");
    gate_module_free(m);
}

static void test_blocks(void)
{
    struct fixture f = fixture_new();
    gate_module *m = f.m;
    gate_circuit *c = f.c;
    gate_label next = gate_label_new(c, "next");
    gate_label late = gate_label_new(c, "late");
    gate_var var = gate_var_new(c, "n", f.x);
    REFUSES(m, gate_module_verify(m), STATE, "f: the block 'entry' has no end");
    REFUSES(m, gate_bind(c, next), STATE, "'entry' has no end, so 'next' cannot begin");
    REFUSES(m, gate_set(c, var, f.p), TYPE, "the value for 'n' is ptr, expected i64");
    REFUSES(m, gate_var_new(c, "v", gate_store(c, f.p, f.x)), TYPE, "cannot be void");
    REFUSES(m, gate_branch(c, f.x, next, late), TYPE, "branch: operand 1 is i64, expected i1");
    REFUSES(m, gate_return(c, f.p), TYPE, "return: operand 1 is ptr, expected i64");
    REFUSES(m, gate_return_void(c), TYPE, "has no value, expected i64");
    REFUSES(m, gate_scope_end(c), STATE, "no scope is open");

    gate_ref choice = gate_switch(c, f.x, next, 0);
    gate_switch_case(c, choice, number(&f, -1), late, 0);
    REFUSES(m, gate_switch_case(c, choice, number(&f, -1), next, 0), ARGUMENT, "-1 already");
    REFUSES(m, gate_switch_case(c, choice, gate_int(c, f.i8, 1), next, 0), TYPE, "expected i64");
    REFUSES(m, gate_switch_case(c, choice, f.y, next, 0), ARGUMENT, "expected `const`");
    REFUSES(m, gate_switch_case(c, f.x, number(&f, 1), next, 0), ARGUMENT, "expected a switch");
    REFUSES(m, gate_load(c, f.i8, f.p), STATE, "load: the block 'entry' has ended");
    REFUSES(m, gate_get(c, var), STATE, "bind a label first");
    REFUSES(m, gate_jump(c, next), STATE, "jump: the block 'entry' has ended");

    gate_bind(c, next);
    gate_return(c, gate_get(c, var));
    REFUSES(m, gate_bind(c, next), STATE, "the label 'next' is bound already");
    REFUSES(m, gate_compile(m, NULL), STATE, "the label 'late' is jumped to, but never bound");
    gate_bind(c, late);
    gate_return(c, f.y);
    tap_is(fixture_run_on(&f, GATE_ENGINE_INTERP, 0, -1, 5, &(int64_t){0}), 5,
           "the circuit can be finished after all that");
    REFUSES(m, gate_label_new(c, "more"), STATE, "only edits can change it");
    gate_module_free(m);
}

int main(void)
{
    test_first_error_stays();
    test_source_position();
    test_null_owners();
    test_target();
    test_handles();
    test_types();
    test_constants();
    test_symbols();
    test_operands();
    test_effects();
    test_blocks();
    return tap_done();
}
