/* Seeded random programs. Loops are counted and functions call only later ones, so each ends. */
#include "tiers.h"

struct generator {
    struct program *program;
    uint64_t state;
    uint32_t function;
    uint32_t loop_depth;
    uint32_t budget; /* of statements, for the function at hand */
};

static uint32_t below(struct generator *g, uint32_t bound)
{
    g->state = g->state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(g->state >> 33) % bound;
}

static uint32_t any_object(struct generator *g)
{
    uint32_t count = g->program->functions[g->function].register_count - FIRST_OBJECT;
    return FIRST_OBJECT + below(g, count);
}

static struct instruction *emit(struct generator *g, enum op op, uint32_t a)
{
    struct instruction *made = &g->program->code[g->program->length++];
    *made = (struct instruction){.op = op, .a = a, .b = any_object(g)};
    made->k = below(g, 1000);
    made->mask = (op == OP_SKIP || op == OP_GUARD ? 1 : 7) << below(g, 8);
    made->form = below(g, 1 << 16);
    return made;
}

static void statements(struct generator *g, uint32_t most);

static void add_loop(struct generator *g)
{
    struct program *program = g->program;
    uint32_t counter = COUNTERS + g->loop_depth++;
    uint32_t rounds = below(g, 5);
    emit(g, OP_COUNT, counter)->k = rounds;
    uint32_t head = program->length;
    emit(g, OP_LOOP, counter);
    if (!program->entered || !below(g, 2))
        program->entered = head;
    statements(g, 6);
    emit(g, OP_JUMP, 0)->k = head;
    program->code[head].k = program->length;
    g->loop_depth--;
}

static void add_call(struct generator *g, uint32_t a)
{
    uint32_t later = g->program->function_count - g->function - 1;
    uint32_t callee = later ? g->function + 1 + below(g, later) : 0;
    emit(g, later ? OP_CALL : OP_COLLECT, a)->k = callee;
}

/* An object that is used for a while and dropped, which may well not escape. */
static void add_temporary(struct generator *g, uint32_t depth)
{
    static const enum op uses[] = {OP_READ, OP_READ_ID, OP_WRITE, OP_LINK,  OP_GUARD, OP_GUARD,
                                   OP_POLL, OP_TRACE,   OP_CALL,  OP_COUNT, OP_NEW};
    uint32_t object = any_object(g);
    emit(g, OP_NEW, object);
    for (uint32_t count = 1 + below(g, 3); count--;) {
        enum op op = uses[below(g, sizeof uses / sizeof *uses)];
        if (op == OP_CALL)
            add_call(g, any_object(g));
        else if (op == OP_COUNT)
            statements(g, 1);
        else if (op == OP_NEW && depth < 2)
            add_temporary(g, depth + 1);
        else
            emit(g, op, object);
    }
    emit(g, OP_MOVE, object);
}

static void statement(struct generator *g)
{
    static const enum op choices[] = {
        OP_NEW,  OP_MOVE,    OP_READ,       OP_READ,  OP_READ_ID, OP_WRITE, OP_LINK,  OP_FOLLOW,
        OP_COPY, OP_SAME,    OP_CONSTANT,   OP_SAY,   OP_GUARD,   OP_GUARD, OP_GUARD, OP_POLL,
        OP_POLL, OP_COLLECT, OP_INVALIDATE, OP_TRACE, OP_CALL,    OP_CALL,  OP_CALL,  OP_THROW,
        OP_SKIP, OP_SKIP,    OP_LOOP,       OP_LOOP,  OP_LOOP,    OP_COUNT, OP_COUNT, OP_COUNT};
    enum op op = choices[below(g, sizeof choices / sizeof *choices)];
    if (op == OP_LOOP && COUNTERS + g->loop_depth < FIRST_OBJECT) {
        add_loop(g);
    } else if (op == OP_LOOP || op == OP_COUNT) {
        add_temporary(g, 0);
    } else if (op == OP_CALL) {
        add_call(g, any_object(g));
    } else if (op == OP_SKIP) {
        struct instruction *skip = emit(g, op, 0);
        statements(g, 3);
        skip->k = g->program->length;
    } else {
        emit(g, op, any_object(g));
    }
}

static void statements(struct generator *g, uint32_t most)
{
    for (uint32_t count = 1 + below(g, most); count-- && g->budget;) {
        g->budget--;
        statement(g);
    }
}

static void add_function(struct generator *g)
{
    static const uint32_t object_counts[] = {2, 3, 3, 4, 4, 6, 6, 12};
    struct function *f = &g->program->functions[g->function];
    f->start = g->program->length;
    f->register_count = below(g, 64) ? FIRST_OBJECT + object_counts[below(g, 8)] : MOST_REGISTERS;
    f->gives_object = g->function && below(g, 2);
    /* More objects than a join holds in gates. */
    for (uint32_t r = FIRST_OBJECT + 2; f->register_count == MOST_REGISTERS && r < MOST_REGISTERS;
         r++)
        emit(g, OP_FOLLOW, r);
    g->budget = g->function ? 2 + below(g, 6) : 4 + below(g, 10);
    while (g->budget)
        statements(g, 4);
    for (uint32_t count = g->function ? 0 : below(g, 4); count--;)
        emit(g, OP_READ, any_object(g));
    emit(g, OP_RETURN, any_object(g));
    f->end = g->program->length;
}

void program_generate(struct program *program, uint64_t seed)
{
    struct generator g = {.program = program, .state = seed * 0x9e3779b97f4a7c15U + 1};
    program->length = program->entered = 0;
    program->function_count = 1 + below(&g, MOST_FUNCTIONS);
    for (; g.function < program->function_count; g.function++)
        add_function(&g);
}

const struct function *program_function_at(const struct program *program, uint32_t pc)
{
    const struct function *f = program->functions;
    while (pc >= f->end)
        f++;
    return f;
}
