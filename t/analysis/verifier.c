/* One malformed circuit for each of the verifier's rules, and the odd shapes that it must accept.
 * Each builder of a malformed circuit returns the gate that the fault must name. */
#include "../circuits.h"

/* A block under construction. */
struct place {
    gate_ref head;
    gate_ref depend;
};

static struct place entry(const struct fixture *f)
{
    return (struct place){gate_circuit_entry(f->c), gate_circuit_depend_entry(f->c)};
}

static struct place arm(const struct fixture *f, gate_ref head)
{
    return (struct place){head, RAW(f, DEPEND_RELAY, head)};
}

static struct place join(const struct fixture *f, gate_ref head)
{
    return (struct place){head, RAW(f, DEPEND_SELECTOR, head)};
}

static gate_ref jump(const struct fixture *f, struct place from)
{
    return RAW(f, BLOCK, from.head, from.depend);
}

static gate_ref leave(const struct fixture *f, struct place from, gate_ref value)
{
    return RAW(f, RETURN, from.head, from.depend, value);
}

static gate_ref load(const struct fixture *f, struct place *at)
{
    return at->depend = gate_ref_new(f->c, GATE_OP_LOAD, f->i64, 0, REFS(at->depend, f->p));
}

static gate_ref branch(const struct fixture *f, struct place from)
{
    return RAW(f, BRANCH, from.head, from.depend, gate_eq(f->c, f->x, f->y));
}

static void fork_control(const struct fixture *f, struct place from, struct place arms[2])
{
    gate_ref end = branch(f, from);
    arms[0] = arm(f, RAW(f, IF_TRUE, end));
    arms[1] = arm(f, RAW(f, IF_FALSE, end));
}

static struct place rejoin(const struct fixture *f, const struct place arms[2])
{
    return join(f, RAW(f, MERGE, jump(f, arms[0]), jump(f, arms[1])));
}

static gate_ref add_case(const struct fixture *f, gate_ref end, int64_t value)
{
    uint64_t constant = gate_constant_immediate(f->m, gate_constant_int(f->m, f->i64, value));
    gate_ref head = gate_ref_new_with(f->c, GATE_OP_CASE, f->none, 0, constant, 0, &end, 1);
    leave(f, arm(f, head), f->x);
    return head;
}

static gate_ref block_without_end(const struct fixture *f)
{
    return RAW(f, MERGE, jump(f, entry(f)));
}

static gate_ref block_with_two_ends(const struct fixture *f)
{
    leave(f, entry(f), f->x);
    leave(f, entry(f), f->y);
    return entry(f).head;
}

static gate_ref jump_to_nowhere(const struct fixture *f)
{
    return jump(f, entry(f));
}

static gate_ref jump_to_two_places(const struct fixture *f)
{
    gate_ref end = jump(f, entry(f));
    leave(f, join(f, RAW(f, MERGE, end)), f->x);
    leave(f, join(f, RAW(f, MERGE, end)), f->y);
    return end;
}

static gate_ref branch_with_one_arm(const struct fixture *f)
{
    gate_ref end = branch(f, entry(f));
    leave(f, arm(f, RAW(f, IF_TRUE, end)), f->x);
    return end;
}

static gate_ref branch_with_three_arms(const struct fixture *f)
{
    gate_ref end = branch_with_one_arm(f);
    leave(f, arm(f, RAW(f, IF_FALSE, end)), f->x);
    leave(f, arm(f, RAW(f, IF_FALSE, end)), f->y);
    return end;
}

static gate_ref switch_without_default(const struct fixture *f)
{
    gate_ref end = RAW(f, SWITCH, entry(f).head, entry(f).depend, f->x);
    add_case(f, end, 1);
    return end;
}

static gate_ref switch_with_equal_cases(const struct fixture *f)
{
    gate_ref end = switch_without_default(f);
    leave(f, arm(f, RAW(f, DEFAULT, end)), f->x);
    return add_case(f, end, 1);
}

static gate_ref value_placeholder(const struct fixture *f)
{
    gate_ref sum = gate_add(f->c, f->x, gate_placeholder(f->c, f->i64));
    leave(f, entry(f), sum);
    return sum;
}

static gate_ref state_placeholder(const struct fixture *f)
{
    gate_ref head = RAW(f, LOOP, jump(f, entry(f)), gate_placeholder(f->c, f->none));
    leave(f, join(f, head), f->x);
    return head;
}

static gate_ref selector_with_too_few_values(const struct fixture *f)
{
    struct place arms[2];
    fork_control(f, entry(f), arms);
    struct place after = rejoin(f, arms);
    gate_ref selector = SELECTOR(f, after.head, f->x);
    leave(f, after, selector);
    return selector;
}

static gate_ref cycle_of_values(const struct fixture *f)
{
    gate_ref later = gate_placeholder(f->c, f->i64);
    gate_ref product = gate_mul(f->c, gate_xor(f->c, later, f->x), f->y);
    gate_ref_replace_uses(f->c, later, product);
    leave(f, entry(f), product);
    return product;
}

static gate_ref value_from_a_later_effect(const struct fixture *f)
{
    gate_ref later = gate_placeholder(f->c, f->i64);
    struct place at = entry(f);
    at.depend = RAW(f, STORE, at.depend, f->p, later);
    gate_ref loaded = load(f, &at);
    gate_ref_replace_uses(f->c, later, loaded);
    leave(f, at, f->x);
    return loaded;
}

static gate_ref value_from_one_arm(const struct fixture *f)
{
    struct place arms[2];
    fork_control(f, entry(f), arms);
    gate_ref loaded = load(f, &arms[0]);
    leave(f, rejoin(f, arms), gate_neg(f->c, loaded));
    return loaded;
}

static gate_ref pure_gate_of_both_arms(const struct fixture *f)
{
    struct place arms[2];
    fork_control(f, entry(f), arms);
    gate_ref sum = gate_add(f->c, load(f, &arms[0]), load(f, &arms[1]));
    leave(f, arms[0], f->x);
    leave(f, arms[1], sum);
    return sum;
}

static gate_ref selector_with_crossed_values(const struct fixture *f)
{
    struct place arms[2];
    fork_control(f, entry(f), arms);
    gate_ref loaded = load(f, &arms[0]);
    struct place after = rejoin(f, arms);
    gate_ref selector = SELECTOR(f, after.head, f->x, loaded);
    leave(f, after, selector);
    return selector;
}

static gate_ref value_from_an_unreached_block(const struct fixture *f)
{
    struct place orphan = join(f, gate_ref_new(f->c, GATE_OP_MERGE, f->none, 0, NULL, 0));
    gate_ref loaded = load(f, &orphan);
    leave(f, orphan, loaded);
    leave(f, entry(f), loaded);
    return loaded;
}

static gate_ref effect_left_off_its_chain(const struct fixture *f)
{
    gate_ref store = RAW(f, STORE, entry(f).depend, f->p, f->x);
    leave(f, entry(f), f->x);
    return store;
}

static gate_ref effect_used_only_for_its_value(const struct fixture *f)
{
    struct place aside = entry(f);
    gate_ref loaded = load(f, &aside);
    leave(f, entry(f), loaded);
    return loaded;
}

static gate_ref chain_across_blocks(const struct fixture *f)
{
    gate_ref head = RAW(f, MERGE, jump(f, entry(f)));
    return leave(f, (struct place){head, entry(f).depend}, f->x);
}

static gate_ref two_chains_in_a_block(const struct fixture *f)
{
    struct place at = join(f, RAW(f, MERGE, jump(f, entry(f))));
    gate_ref second = RAW(f, DEPEND_SELECTOR, at.head);
    at.depend = RAW(f, DEPEND_AND, at.depend, second);
    leave(f, at, f->x);
    return second;
}

static gate_ref call_by_another_convention(const struct fixture *f)
{
    gate_type plain = gate_type_function(f->m, f->i64, NULL, 0);
    gate_type fast = gate_signature_with_convention(f->m, plain, GATE_CONVENTION_FAST);
    gate_ref callee = gate_address(f->c, gate_import(f->m, "callee", fast));
    gate_ref call = gate_call_indirect(f->c, plain, callee, NULL, 0);
    gate_return(f->c, call);
    return call;
}

#define RULE(builder, words) {#builder, builder, words}

static const struct rule {
    const char *name;
    gate_ref (*build)(const struct fixture *f);
    const char *words;
} rules[] = {
    RULE(block_without_end, "heads a block that has no end"),
    RULE(block_with_two_ends, "has more than one end"),
    RULE(jump_to_nowhere, "has no merge or loop to go to"),
    RULE(jump_to_two_places, "has more than one merge or loop"),
    RULE(branch_with_one_arm, "has no if_false"),
    RULE(branch_with_three_arms, "has more than one if_false"),
    RULE(switch_without_default, "has no default"),
    RULE(switch_with_equal_cases, "has the same value as case"),
    RULE(value_placeholder, "is a placeholder that was never replaced"),
    RULE(state_placeholder, "input 2 is a placeholder"),
    RULE(selector_with_too_few_values, "has 1 values, but merge"),
    RULE(cycle_of_values, "a cycle that passes through no selector"),
    RULE(value_from_a_later_effect, "a cycle that passes through no selector"),
    RULE(value_from_one_arm, "does not dominate the use"),
    RULE(pure_gate_of_both_arms, "does not dominate the use"),
    RULE(selector_with_crossed_values, "does not dominate the use"),
    RULE(value_from_an_unreached_block, "lies in a block that cannot be reached"),
    RULE(effect_left_off_its_chain, "is never rejoined"),
    RULE(effect_used_only_for_its_value, "is on no depend chain"),
    RULE(chain_across_blocks, "which is in another block"),
    RULE(two_chains_in_a_block, "starts a second depend chain"),
    RULE(call_by_another_convention, "calls callee as"),
};

static void test_rule(const struct rule *rule)
{
    struct fixture f = fixture_new();
    gate_ref culprit = rule->build(&f);
    size_t count = gate_circuit_find_faults(f.c);
    bool is_named = false;
    for (size_t i = 0; i < count; i++)
        is_named |= strstr(gate_fault_message(f.c, i), rule->words) &&
                    (gate_fault_ref(f.c, i) == culprit || gate_fault_other_ref(f.c, i) == culprit);
    if (!tap_ok(is_named && !gate_module_error(f.m), "%s: a fault names the gate", rule->name))
        tap_note("%s", gate_circuit_text(f.c));
    gate_object *object = gate_compile(f.m, NULL);
    expect_error(f.m, GATE_ERROR_VERIFY, rule->words, "and compiling refuses");
    gate_object_free(object);
    gate_module_free(f.m);
}

/* Shapes and types are refused before a gate exists. */
static void test_shapes(void)
{
    struct fixture fixture = fixture_new();
    const struct fixture *f = &fixture;
    gate_module *m = f->m;
    struct place at = entry(f);
    gate_ref end = branch(f, at);
    gate_ref back = RAW(f, LOOP_BACK, at.head, at.depend);
    gate_ref head = RAW(f, MERGE, jump(f, at));
    REFUSES(m, RAW(f, RETURN, at.head), ARGUMENT, "needs 2 state and depend inputs, but has 1");
    REFUSES(m, RAW(f, RETURN, at.depend, at.head, f->x), TYPE, "expected the head of a block");
    REFUSES(m, RAW(f, STORE, f->x, f->p, f->x), TYPE, "expected an effect or a depend gate");
    REFUSES(m, RAW(f, IF_TRUE, at.head), TYPE, "input 1 is `entry`, expected a branch");
    REFUSES(m, RAW(f, DEFAULT, end), TYPE, "expected a switch");
    REFUSES(m, RAW(f, MERGE, back), TYPE, "input 1 is `loop_back`, expected a block");
    REFUSES(m, RAW(f, LOOP, end), TYPE, "expected a block or loop_back");
    REFUSES(m, RAW(f, DEPEND_RELAY, head), TYPE, "expected an arm");
    REFUSES(m, RAW(f, DEPEND_AND, at.depend), ARGUMENT, "at least 2 depend inputs");
    REFUSES(m, RAW(f, DEPEND_ENTRY, at.head), ARGUMENT, "has its `depend_entry` already");
    REFUSES(m, SELECTOR(f, at.head, f->x), TYPE, "expected a merge or loop");
    REFUSES(m, SELECTOR(f, head, f->p), TYPE, "operand 1 is ptr, expected i64");
    REFUSES(m, gate_ref_new(f->c, GATE_OP_NEG, f->i8, 0, &f->x, 1), TYPE, "gives i64, not i8");
    REFUSES(m, gate_ref_new(f->c, GATE_OP_CONST, f->i8, 0, NULL, 0), HANDLE, "constant is NULL");
    gate_module_free(m);
}

static void test_several_faults(void)
{
    struct fixture f = fixture_new();
    struct place arms[2];
    fork_control(&f, entry(&f), arms);
    tap_is(gate_circuit_find_faults(f.c), 2, "each fault is reported");
    leave(&f, arms[0], f.x);
    REFUSES(f.m, gate_fault_message(f.c, 0), STATE, "since the circuit changed");
    tap_is(gate_circuit_find_faults(f.c), 1, "mending one leaves the other");
    tap_ok(gate_fault_ref(f.c, 0) == arms[1].head, "which is the right one");
    REFUSES(f.m, gate_circuit_block_count(f.c), VERIFY, "has no end");
    leave(&f, arms[1], f.y);
    tap_is(gate_circuit_find_faults(f.c), 0, "mending both leaves none");
    gate_module_free(f.m);
}

static void test_symbols(void)
{
    struct fixture f = fixture_new();
    gate_return(f.c, f.x);
    gate_symbol local = gate_global_new(f.m, "local", f.i64);
    gate_symbol pointer = gate_global_new(f.m, "pointer", f.ptr);
    gate_global_set_initializer(f.m, pointer, gate_constant_address(f.m, local, 0));
    gate_alias_new(f.m, "alias", local, 0);
    gate_symbol_set_flags(f.m, local, GATE_SYMBOL_THREAD_LOCAL);
    REFUSES(f.m, gate_module_verify(f.m), VERIFY, "pointer refers to local, which is thread-local");
    gate_symbol_erase(f.m, pointer);
    REFUSES(f.m, gate_module_verify(f.m), VERIFY, "alias refers to local, which differs");
    gate_module_free(f.m);
}

/* The sum of 1 to x, by a loop that placeholders close. */
static void test_raw_loop(void)
{
    struct fixture f = fixture_new();
    gate_ref back = gate_placeholder(f.c, f.none);
    gate_ref next_count = gate_placeholder(f.c, f.i64);
    gate_ref next_sum = gate_placeholder(f.c, f.i64);
    struct place loop = join(&f, RAW(&f, LOOP, jump(&f, entry(&f)), back));
    gate_ref count = SELECTOR(&f, loop.head, f.x, next_count);
    gate_ref sum = SELECTOR(&f, loop.head, number(&f, 0), next_sum);
    gate_ref test = RAW(&f, BRANCH, loop.head, loop.depend, gate_eq(f.c, count, number(&f, 0)));
    leave(&f, arm(&f, RAW(&f, IF_TRUE, test)), sum);
    struct place body = arm(&f, RAW(&f, IF_FALSE, test));
    gate_ref_replace_uses(f.c, back, RAW(&f, LOOP_BACK, body.head, body.depend));
    gate_ref_replace_uses(f.c, next_count, gate_sub(f.c, count, number(&f, 1)));
    gate_ref_replace_uses(f.c, next_sum, gate_add(f.c, sum, count));
    tap_is(fixture_run(&f, 100, 0), 5050, "a loop of raw gates is interpreted");
    tap_is(fixture_run_on(&f, GATE_ENGINE_LLVM, 2, 100, 0, NULL), 5050, "and compiled");
    gate_module_free(f.m);
}

static void test_rejoined_fork(void)
{
    struct fixture f = fixture_new();
    struct place at = entry(&f);
    gate_ref first = RAW(&f, STORE, at.depend, f.p, f.x);
    gate_ref second = RAW(&f, STORE, at.depend, gate_offset(f.c, f.p, number(&f, 8)), f.y);
    at.depend = RAW(&f, DEPEND_AND, first, second);
    gate_ref loaded = load(&f, &at);
    leave(&f, at, loaded);
    for (gate_engine engine = GATE_ENGINE_LLVM; engine <= GATE_ENGINE_FAST; engine++) {
        int64_t memory[2] = {0};
        tap_ok(fixture_run_on(&f, engine, 0, 3, 4, memory) == 3 && memory[1] == 4,
               "both arms of a rejoined fork run on %s", gate_engine_name(engine));
    }
    gate_module_free(f.m);
}

static void test_cutting_near_forks(void)
{
    struct fixture f = fixture_new();
    struct place at = entry(&f);
    gate_ref before = load(&f, &at);
    gate_ref forking = load(&f, &at);
    gate_ref first = RAW(&f, STORE, at.depend, f.p, f.x);
    gate_ref second = RAW(&f, STORE, at.depend, gate_offset(f.c, f.p, number(&f, 8)), f.y);
    at.depend = RAW(&f, DEPEND_AND, first, second);
    load(&f, &at);
    gate_ref after = load(&f, &at);
    leave(&f, at, gate_add(f.c, before, after));
    gate_ref test = gate_eq(f.c, f.x, f.y);
    REFUSES(f.m, gate_circuit_insert_if(f.c, forking, test), STATE, "forks");
    REFUSES(f.m, gate_circuit_insert_if(f.c, first, test), STATE, "forks");
    tap_ok(gate_circuit_insert_if(f.c, before, test), "a block is cut ahead of a fork");
    tap_ok(gate_circuit_insert_if(f.c, after, test), "and behind it");
    int64_t memory[2] = {10};
    tap_is(fixture_run_on(&f, GATE_ENGINE_INTERP, 0, 3, 4, memory), 13, "and keeps its order");
    gate_module_free(f.m);
}

static void test_dead_faults(void)
{
    struct fixture f = fixture_new();
    gate_neg(f.c, gate_placeholder(f.c, f.i64));
    join(&f, gate_ref_new(f.c, GATE_OP_MERGE, f.none, 0, NULL, 0));
    leave(&f, entry(&f), f.y);
    tap_is(fixture_run(&f, 1, 2), 2, "dead gates need not be whole");
    gate_module_free(f.m);
}

int main(void)
{
    for (size_t i = 0; i < LENGTH(rules); i++)
        test_rule(&rules[i]);
    test_shapes();
    test_several_faults();
    test_symbols();
    test_raw_loop();
    test_rejoined_fork();
    test_cutting_near_forks();
    test_dead_faults();
    return tap_done();
}
