/* The builder makes control, loops and SSA by itself, and no more selectors than are needed. */
#include "../circuits.h"

#include <sys/resource.h>

static void test_sharing(void)
{
    struct fixture f = fixture_new();
    gate_circuit *c = f.c;
    gate_ref sum = gate_add(c, f.x, f.y);
    tap_ok(gate_add(c, f.x, f.y) == sum, "equal pure gates are one");
    tap_ok(gate_apply(c, GATE_OP_ADD, GATE_FLAG_NSW, REFS(f.x, f.y)) != sum, "flags set apart");
    tap_ok(gate_int(c, f.i8, 255) == gate_int(c, f.i8, -1), "constants are their bits");
    tap_ok(gate_float(c, f.f64, 0.0) != gate_float(c, f.f64, -0.0), "so zeros differ");
    gate_ref slot = gate_slot(c, f.i64, 0);
    gate_ref quotient = gate_udiv(c, f.x, f.y);
    gate_ref hidden = gate_opaque(c, f.x);
    tap_ok(gate_slot(c, f.i64, 0) != slot, "slots are never shared");
    tap_ok(gate_udiv(c, f.x, f.y) != quotient, "nor are effects");
    tap_ok(gate_opaque(c, f.x) != hidden, "nor is opaque");
    gate_module_free(f.m);
}

static void test_loop(void)
{
    struct fixture f = fixture_new();
    gate_circuit *c = f.c;
    gate_var left = gate_var_new(c, "left", f.x);
    gate_var step = gate_var_new(c, "step", f.y);
    gate_var total = gate_var_new(c, "total", number(&f, 0));
    gate_label test = gate_label_new(c, "test");
    gate_label body = gate_label_new(c, "body");
    gate_label done = gate_label_new(c, "done");
    gate_jump(c, test);
    tap_ok(!gate_circuit_is_open(c), "a jump ends the block");
    gate_bind(c, test);
    tap_ok(gate_circuit_is_open(c), "binding opens the next");
    gate_branch(c, gate_eq(c, gate_get(c, left), number(&f, 0)), done, body);
    gate_bind(c, body);
    gate_ref invariant = gate_get(c, step);
    gate_ref square = gate_mul(c, invariant, invariant);
    gate_set(c, total, gate_add(c, gate_get(c, total), square));
    gate_set(c, left, gate_sub(c, gate_get(c, left), number(&f, 1)));
    gate_jump(c, test);
    gate_bind(c, done);
    gate_return(c, gate_get(c, total));

    tap_is(fixture_run(&f, 5, 3), 45, "a loop runs");
    tap_is(count_opcode(c, GATE_OP_LOOP), 1, "its header was found");
    tap_is(count_opcode(c, GATE_OP_LOOP_BACK), 1, "and its way back");
    tap_is(count_opcode(c, GATE_OP_SELECTOR), 2, "only changed variables have selectors");
    tap_ok(gate_ref_resolve(c, invariant) == f.y, "a needless one forwards to its value");
    tap_ok(gate_ref_resolve(c, square) == gate_mul(c, f.y, f.y), "and its users are shared anew");
    gate_module_free(f.m);
}

static void test_switch(void)
{
    struct fixture f = fixture_new();
    gate_circuit *c = f.c;
    gate_var result = gate_var_new(c, "result", number(&f, 10));
    gate_label twice = gate_label_new(c, NULL);
    gate_label done = gate_label_new(c, NULL);
    gate_ref choice = gate_switch(c, f.x, done, 1);
    gate_switch_case(c, choice, number(&f, 1), twice, 7);
    gate_bind(c, twice);
    gate_set(c, result, gate_add(c, f.x, f.x));
    gate_jump(c, done);
    gate_bind(c, done);
    gate_return(c, gate_get(c, result));
    gate_switch_case(c, choice, number(&f, -4), twice, 0);
    gate_switch_case(c, choice, number(&f, 2), done, 0);
    tap_is(fixture_run(&f, 1, 0), 2, "a switch takes a case");
    tap_is(fixture_run(&f, -4, 0), -8, "one that was added last");
    tap_is(fixture_run(&f, 2, 0), 10, "one that shares the default's label");
    tap_is(fixture_run(&f, 3, 0), 10, "and the default");
    gate_module_free(f.m);
}

static void test_unset_variable(void)
{
    struct fixture f = fixture_new();
    gate_circuit *c = f.c;
    gate_label set = gate_label_new(c, "set");
    gate_label done = gate_label_new(c, "done");
    gate_label_new(c, "never used");
    gate_branch(c, gate_eq(c, f.x, f.y), set, done);
    gate_bind(c, set);
    gate_var var = gate_var_new(c, NULL, f.x);
    gate_jump(c, done);
    gate_bind(c, done);
    gate_return(c, gate_get(c, var));
    tap_is(fixture_run(&f, 7, 7), 7, "a variable has its value where it was set");
    tap_is(fixture_run(&f, 7, 8), 0, "and is zero elsewhere");
    gate_module_free(f.m);
}

/* A random program, which C runs directly as the reference. Blocks go anywhere, so that loops are
 * irreducible and some blocks are never reached; `fuel` makes the program stop. */
enum {
    BLOCKS = 12,
    VARIABLES = 5,
    STATEMENTS = 2,
    FUEL = 60,
    SEEDS = 400
};

struct statement {
    uint32_t to, from, other; /* `to = from`, or `to = from * 3 + other + 1` */
    bool is_copy;
};

struct program_block {
    struct statement statements[STATEMENTS];
    uint32_t tested;
    uint32_t next[3];
    uint32_t ways; /* 1 jumps, 2 branches, 3 switches */
};

static struct program_block random_block(uint64_t *seed)
{
    struct program_block block = {0};
    for (size_t i = 0; i < STATEMENTS; i++) {
        block.statements[i].to = random_below(seed, VARIABLES);
        block.statements[i].from = random_below(seed, VARIABLES);
        block.statements[i].other = random_below(seed, VARIABLES);
        block.statements[i].is_copy = random_below(seed, 2);
    }
    for (size_t i = 0; i < LENGTH(block.next); i++)
        block.next[i] = random_below(seed, BLOCKS);
    block.tested = random_below(seed, VARIABLES);
    block.ways = 1 + random_below(seed, 3);
    return block;
}

static uint64_t simulate(const struct program_block *blocks, uint64_t x)
{
    uint64_t values[VARIABLES];
    for (size_t i = 0; i < VARIABLES; i++)
        values[i] = x + i;
    const struct program_block *block = blocks;
    for (int fuel = FUEL; --fuel; block = &blocks[block->next[values[block->tested] % block->ways]])
        for (const struct statement *s = block->statements; s < block->statements + STATEMENTS; s++)
            values[s->to] =
                s->is_copy ? values[s->from] : values[s->from] * 3 + values[s->other] + 1;
    uint64_t hash = 0;
    for (size_t i = 0; i < VARIABLES; i++)
        hash = hash * 31 + values[i];
    return hash;
}

static void build_block(const struct fixture *f, const struct program_block *block,
                        const gate_var *vars, const gate_label *labels)
{
    gate_circuit *c = f->c;
    for (const struct statement *s = block->statements; s < block->statements + STATEMENTS; s++) {
        gate_ref value = gate_get(c, vars[s->from]);
        if (!s->is_copy)
            value = gate_add(c, gate_mul(c, value, number(f, 3)),
                             gate_add(c, gate_get(c, vars[s->other]), number(f, 1)));
        gate_set(c, vars[s->to], value);
    }
    gate_ref way = gate_urem(c, gate_get(c, vars[block->tested]), number(f, block->ways));
    if (block->ways == 1) {
        gate_jump(c, labels[block->next[0]]);
    } else if (block->ways == 2) {
        gate_branch(c, gate_trunc(c, way, f->i1), labels[block->next[1]], labels[block->next[0]]);
    } else {
        gate_ref choice = gate_switch(c, way, labels[block->next[0]], 0);
        gate_switch_case(c, choice, number(f, 1), labels[block->next[1]], 0);
        gate_switch_case(c, choice, number(f, 2), labels[block->next[2]], 0);
    }
}

static void build_program(const struct fixture *f, const struct program_block *blocks)
{
    gate_circuit *c = f->c;
    gate_var vars[VARIABLES];
    gate_label labels[BLOCKS];
    gate_var fuel = gate_var_new(c, "fuel", number(f, FUEL));
    gate_label done = gate_label_new(c, "done");
    for (int i = 0; i < VARIABLES; i++)
        vars[i] = gate_var_new(c, NULL, gate_add(c, f->x, number(f, i)));
    for (size_t i = 0; i < BLOCKS; i++)
        labels[i] = gate_label_new(c, NULL);
    gate_jump(c, labels[0]);
    for (size_t i = BLOCKS; i--;) {
        gate_label body = gate_label_new(c, NULL);
        gate_bind(c, labels[i]);
        gate_set(c, fuel, gate_sub(c, gate_get(c, fuel), number(f, 1)));
        gate_branch(c, gate_eq(c, gate_get(c, fuel), number(f, 0)), done, body);
        gate_bind(c, body);
        build_block(f, &blocks[i], vars, labels);
    }
    gate_bind(c, done);
    gate_ref hash = number(f, 0);
    for (size_t i = 0; i < VARIABLES; i++)
        hash = gate_add(c, gate_mul(c, hash, number(f, 31)), gate_get(c, vars[i]));
    gate_return(c, hash);
}

static void test_random_programs(void)
{
    int wrong = 0;
    for (uint64_t start = 0; start < SEEDS; start++) {
        uint64_t seed = start;
        struct program_block blocks[BLOCKS];
        for (size_t i = 0; i < BLOCKS; i++)
            blocks[i] = random_block(&seed);
        struct fixture f = fixture_new();
        build_program(&f, blocks);
        uint32_t x = random_below(&seed, 1000);
        if ((uint64_t)fixture_run(&f, x, 0) != simulate(blocks, x) && !wrong++)
            tap_note("seed %d:\n%s", (int)start, gate_circuit_text(f.c));
        gate_module_free(f.m);
    }
    tap_is(wrong, 0, "%d random programs compute what C does", SEEDS);
}

static long peak_kilobytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

/* Enough of them that SSA construction skips the blocks which they only pass through. */
static void test_many_variables(void)
{
    enum {
        COUNT = 10000
    };
    struct fixture f = fixture_new();
    gate_circuit *c = f.c;
    static gate_var counts[COUNT];
    for (int i = 0; i < COUNT; i++)
        counts[i] = gate_var_new(c, NULL, number(&f, i));
    gate_var left = gate_var_new(c, NULL, f.y);
    gate_label round = gate_label_new(c, NULL);
    gate_label done = gate_label_new(c, NULL);
    gate_jump(c, round);
    gate_bind(c, round);
    for (int i = 0; i < COUNT; i++) {
        gate_label then = gate_label_new(c, NULL);
        gate_label after = gate_label_new(c, NULL);
        gate_branch(c, gate_ult(c, number(&f, i), f.x), then, after);
        gate_bind(c, then);
        gate_set(c, counts[i], gate_add(c, gate_get(c, counts[i]), gate_get(c, left)));
        gate_jump(c, after);
        gate_bind(c, after);
    }
    gate_set(c, left, gate_sub(c, gate_get(c, left), number(&f, 1)));
    gate_branch(c, gate_eq(c, gate_get(c, left), number(&f, 0)), done, round);
    gate_bind(c, done);
    gate_ref sum = number(&f, 0);
    for (int i = 0; i < COUNT; i++)
        sum = gate_add(c, sum, gate_get(c, counts[i]));
    gate_return(c, sum);
    long before = peak_kilobytes();
    gate_module_verify(f.m);
    tap_ok(peak_kilobytes() - before < 20L * COUNT, "a variable takes no room in every block");
    tap_is(fixture_run(&f, 200, 4), COUNT * (COUNT - 1) / 2 + 200 * (4 + 3 + 2 + 1),
           "many variables keep their values");
    tap_is(count_opcode(c, GATE_OP_SELECTOR), 2 * COUNT + 1, "with the fewest selectors");
    gate_module_free(f.m);
}

/* The verifier trusts the builder for the rest, so these must not slip through. */
static void test_what_the_builder_cannot_know(void)
{
    static const char *const faults[] = {"does not dominate", "cannot be reached", "placeholder"};
    for (int fault = 0; fault < 3; fault++) {
        struct fixture f = fixture_new();
        gate_circuit *c = f.c;
        gate_label aside = gate_label_new(c, NULL);
        gate_label done = gate_label_new(c, NULL);
        gate_branch(c, gate_eq(c, f.x, f.y), fault ? done : aside, done);
        gate_bind(c, aside);
        gate_ref quotient = gate_udiv(c, f.x, f.y);
        gate_jump(c, done);
        gate_bind(c, done);
        gate_return(c,
                    fault < 2 ? quotient : gate_ref_new(c, GATE_OP_PLACEHOLDER, f.i64, 0, NULL, 0));
        gate_module_verify(f.m);
        tap_contains(gate_module_error(f.m), faults[fault], "the verifier finds: %s",
                     faults[fault]);
        gate_module_free(f.m);
    }
}

int main(void)
{
    test_sharing();
    test_loop();
    test_switch();
    test_unset_variable();
    test_many_variables();
    test_what_the_builder_cannot_know();
    test_random_programs();
    return tap_done();
}
