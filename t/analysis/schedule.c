/* Where the scheduler puts gates, and its dominators and loops against their definitions. */
#include "../circuits.h"

static size_t position_of(gate_circuit *c, gate_ref ref)
{
    gate_block_id block = gate_ref_block(c, ref);
    size_t position = 0;
    while (position < gate_block_ref_count(c, block) &&
           gate_block_ref(c, block, position) != gate_ref_resolve(c, ref))
        position++;
    return position;
}

static uint32_t depth_of(gate_circuit *c, gate_ref ref)
{
    return gate_block_loop_depth(c, gate_ref_block(c, ref));
}

static void test_late_placement(void)
{
    struct fixture f = fixture_new();
    gate_circuit *c = f.c;
    gate_label yes = gate_label_new(c, "yes");
    gate_label no = gate_label_new(c, "no");
    gate_ref condition = gate_slt(c, f.x, f.y);
    gate_ref one_arm = gate_mul(c, f.x, f.y);
    gate_ref both_arms = gate_xor(c, f.x, f.y);
    gate_ref dead = gate_sub(c, f.x, f.y);
    gate_ref quotient = gate_sdiv(c, f.x, f.y);
    gate_ref store = gate_store(c, f.p, f.x);
    gate_branch(c, condition, yes, no);
    gate_bind(c, yes);
    gate_return(c, gate_add(c, gate_add(c, one_arm, quotient), both_arms));
    gate_bind(c, no);
    gate_return(c, both_arms);

    gate_block_id entry = gate_circuit_block(c, 0);
    tap_is(gate_circuit_block_count(c), 3, "a branch makes three blocks");
    tap_ok(gate_ref_block(c, one_arm) == gate_block_successor(c, entry, 0),
           "a pure gate sinks to its use");
    tap_ok(gate_ref_block(c, both_arms) == entry, "or to what dominates all its uses");
    tap_ok(gate_ref_block(c, quotient) == entry, "an effect stays");
    tap_ok(position_of(c, quotient) < position_of(c, store), "effects keep their order");
    tap_is(position_of(c, condition), gate_block_ref_count(c, entry) - 2,
           "a condition stands just before its branch");
    tap_ok(!gate_ref_block(c, dead) && !gate_module_error(f.m), "a dead gate has no block");

    gate_ref_set_input(c, store, 2, f.y);
    REFUSES(f.m, gate_block_head(c, entry), HANDLE, "a change has outdated");
    tap_ok(gate_circuit_block(c, 0) != entry, "a new schedule has new blocks");
    REFUSES(f.m, gate_block_head(c, entry), HANDLE, "a change has outdated");
    REFUSES(f.m, gate_circuit_block(c, 3), ARGUMENT, "no block 3 among 3");
    gate_module_free(f.m);
}

static void test_hoisting(void)
{
    struct fixture f = fixture_new();
    gate_circuit *c = f.c;
    gate_label outer = gate_label_new(c, "outer");
    gate_label inner = gate_label_new(c, "inner");
    gate_label rare = gate_label_new(c, "rare");
    gate_label latch = gate_label_new(c, "latch");
    gate_jump(c, outer);
    gate_bind(c, outer);
    gate_ref row = gate_load(c, f.i64, f.p);
    gate_jump(c, inner);
    gate_bind(c, inner);
    gate_ref invariant = gate_mul(c, f.x, f.y);
    gate_ref of_row = gate_mul(c, row, invariant);
    gate_ref quotient = gate_udiv(c, f.x, f.y);
    gate_ref of_cell = gate_mul(c, quotient, of_row);
    gate_branch_weighted(c, gate_trunc(c, of_cell, f.i1), rare, latch, 1, 1000);
    gate_bind(c, rare);
    gate_ref seldom = gate_xor(c, f.x, f.y);
    gate_store(c, f.p, seldom);
    gate_jump(c, latch);
    gate_bind(c, latch);
    gate_branch(c, gate_load(c, f.i1, f.p), inner, outer);

    tap_is(depth_of(c, invariant), 0, "an invariant gate leaves both loops");
    tap_is(depth_of(c, of_row), 1, "one that depends on the outer loop leaves the inner");
    tap_is(depth_of(c, of_cell), 2, "one that depends on the inner loop stays");
    tap_is(depth_of(c, quotient), 2, "a division, which may trap, stays");
    tap_is(depth_of(c, seldom), 2, "and so does a gate that few rounds need");
    gate_module_free(f.m);
}

enum {
    LABELS = 14,
    MOST_BLOCKS = 64,
    SEEDS = 500
};

static void build_random_control(const struct fixture *f, uint64_t seed)
{
    gate_label labels[LABELS];
    for (size_t i = 0; i < LABELS; i++)
        labels[i] = gate_label_new(f->c, NULL);
    gate_jump(f->c, labels[0]);
    for (size_t i = 0; i < LABELS; i++) {
        gate_label near = labels[(i + 1 + random_below(&seed, 2)) % LABELS];
        gate_label any = labels[random_below(&seed, LABELS)];
        uint32_t kind = random_below(&seed, 12);
        gate_bind(f->c, labels[i]);
        if (kind == 0)
            gate_return(f->c, f->x);
        else if (kind < 6)
            gate_jump(f->c, near);
        else
            gate_branch(f->c, gate_load(f->c, f->i1, f->p), near, any);
    }
}

/* Blocks as bits of a word. */
struct control {
    size_t count;
    uint64_t successors[MOST_BLOCKS];
    uint64_t dominated[MOST_BLOCKS];
    uint64_t body[MOST_BLOCKS]; /* of the natural loop that a block heads */
};

static uint64_t reached(const struct control *control, uint64_t from, size_t avoided)
{
    uint64_t allowed = ~(1ULL << avoided);
    for (uint64_t before = ~(from &= allowed); from != before;) {
        before = from;
        for (size_t i = 0; i < control->count; i++)
            from |= before >> i & 1 ? control->successors[i] & allowed : 0;
    }
    return from;
}

static struct control work_out_control(gate_circuit *c)
{
    struct control control = {.count = gate_circuit_block_count(c)};
    for (size_t i = 0; i < control.count; i++) {
        gate_block_id block = gate_circuit_block(c, i);
        for (size_t k = 0; k < gate_block_successor_count(c, block); k++)
            control.successors[i] |= 1ULL << gate_block_index(c, gate_block_successor(c, block, k));
    }
    for (size_t header = 0; header < control.count; header++) {
        control.dominated[header] = ~reached(&control, 1, header);
        uint64_t latches = 0;
        for (size_t i = 0; i < control.count; i++)
            latches |= (control.successors[i] >> header & 1) << i & control.dominated[header];
        control.body[header] = (uint64_t)(latches != 0) << header;
        for (size_t i = 0; i < control.count; i++)
            control.body[header] |=
                (uint64_t)((reached(&control, 1ULL << i, header) & latches) != 0) << i;
    }
    return control;
}

static bool block_agrees(gate_circuit *c, const struct control *control, size_t index)
{
    gate_block_id block = gate_circuit_block(c, index);
    gate_block_id dominator = NULL;
    gate_block_id loop = NULL;
    uint32_t depth = 0;
    size_t predecessors = 0;
    bool agrees = true;
    for (size_t i = 0; i < control->count; i++) {
        gate_block_id other = gate_circuit_block(c, i);
        bool dominates = control->dominated[i] >> index & 1;
        bool holds = control->body[i] >> index & 1;
        agrees &= gate_block_dominates(c, other, block) == dominates;
        dominator = dominates && i != index ? other : dominator;
        loop = holds ? other : loop;
        depth += holds;
        if (control->successors[i] >> index & 1)
            agrees &= gate_block_predecessor(c, block, predecessors++) == other;
    }
    return agrees && gate_block_dominator(c, block) == dominator &&
           gate_block_loop(c, block) == loop && gate_block_loop_depth(c, block) == depth &&
           gate_block_predecessor_count(c, block) == predecessors;
}

static void test_random_control(void)
{
    int wrong = 0;
    size_t blocks = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        struct fixture f = fixture_new();
        build_random_control(&f, (uint64_t)seed);
        struct control control = work_out_control(f.c);
        blocks += control.count;
        for (size_t i = 0; i < control.count; i++)
            if (!block_agrees(f.c, &control, i) && !wrong++)
                tap_note("seed %d, block %zu:\n%s", seed, i, gate_circuit_text(f.c));
        wrong += gate_module_error(f.m) != NULL;
        gate_module_free(f.m);
    }
    tap_ok(!wrong && blocks > (size_t)SEEDS * LABELS / 2,
           "dominators and loops of %zu blocks in random control meet their definitions", blocks);
}

int main(void)
{
    test_late_placement();
    test_hoisting();
    test_random_control();
    return tap_done();
}
