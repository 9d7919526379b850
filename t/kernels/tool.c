/* Does one thing to a file of kernels, which are named k0, k1 and so on.
 *
 *     tool ACTION LEVEL TARGET FILE [LIBRARY]
 *
 * text      prints the module
 * opcodes   lists each circuit with the opcodes of its gates
 * ir        writes LLVM IR
 * object    writes an object
 * fast-object-CPU    the same, from the fast engine alone
 * fold      runs rows through the folder
 * llvm, interp, fast    runs rows on that engine, and lists on stderr what it left to another
 * legal-llvm, legal-fast    legalises as for TARGET and that engine, and interprets the result here
 *
 * An engine finds imports in the C library and in the shared LIBRARY. */
#include "rows.h"

#include "analysis/schedule.h"
#include "api/boundary.h"
#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"
#include "lower/legalize/legalize.h"

#include <gate/gate.h>

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NOT_FOLDED = 0xFFFF
};

static const char *gate_name(const struct graph *g, gate_id id)
{
    return name_text(g->module, graph_note(g, id).name);
}

/* Puts an effect and the one before it into the two arms of a fork. */
static void fork_chain(struct graph *g, gate_id second)
{
    gate_id first = chain_previous(g, second);
    gate_id next = chain_next(g, second);
    graph_set_input(g, second, 0, chain_previous(g, first));
    gate_id both = make_gate(g, &(struct spec){.op = GATE_OP_DEPEND_AND, INPUTS(first, second)});
    graph_set_input(g, next, graph_first_value(g, next) - 1, both);
}

/* Makes the gates that text cannot spell. A placeholder is replaced at once, unless it is to be
 * listed. */
static void add_raw_gates(struct graph *g, bool keeps_placeholders)
{
    FOR_EACH_GATE(g, id) {
        if (!strcmp(gate_name(g, id), "forked")) {
            fork_chain(g, id);
        } else if (!strcmp(gate_name(g, id), "late")) {
            gate_id placeholder = make_placeholder(g, graph_type(g, id));
            graph_move_uses(g, id, placeholder);
            if (!keeps_placeholders)
                graph_replace(g, placeholder, id);
        }
    }
}

static bool list_opcodes(const struct module *m)
{
    FOR_EACH_SYMBOL(m, symbol) {
        const struct graph *g = symbol_at(m, symbol)->graph;
        if (!g)
            continue;
        fputs(symbol_name(m, symbol), stdout);
        FOR_EACH_GATE(g, id)
            printf(" %s", opcode_table[graph_op(g, id)].name);
        putchar('\n');
    }
    return true;
}

static const char *kernel_name(uint32_t kernel)
{
    static char name[16];
    snprintf(name, sizeof name, "k%u", kernel);
    return name;
}

/* The kernel whose rows are being folded. */
struct folding {
    struct module *m;
    struct arena *arena;
    uint32_t kernel;
    struct graph *g;
    struct block_gates gates;
    gate_id *made; /* by gate id: what it is in this row */
    id_vec inputs;
};

static void start_folding(struct folding *f, uint32_t kernel)
{
    arena_free(f->arena);
    *f = (struct folding){.m = f->m, .arena = arena_new(f->m->arena), .kernel = kernel};
    f->g = symbol_at(f->m, symbol_find(f->m, kernel_name(kernel)))->graph;
    graph_start_editing(f->g, 0, true);
    f->gates = schedule_block(schedule_build(f->arena, f->g), 0);
    f->made = NEW_ARRAY(f->arena, gate_id, graph_bound(f->g));
}

/* Where in the buffer a load or store of the kernel goes. */
static uint8_t *place(const struct folding *f, gate_id access, uint8_t *buffer)
{
    uint128 offset = 0;
    query_bits(f->g, graph_value(f->g, graph_value(f->g, access, 0), 1), &offset);
    return buffer + offset;
}

static constant_id read_constant(struct module *m, type_id id, const uint8_t *bytes)
{
    const struct type *type = type_at(m, id);
    constant_id lanes[LIMIT_LANES];
    for (uint32_t lane = 0, at = 0; lane == 0 || lane < type->count; lane++) {
        uint128 bits = 0;
        for (uint32_t bit = 0; bit < type->bits; bit++, at++)
            bits |= (uint128)(bytes[at / 8] >> at % 8 & 1) << bit;
        lanes[lane] = constant_scalar(m, type_lane(m, id), bits);
    }
    return type->count ? constant_list(m, id, lanes, type->count) : lanes[0];
}

static void write_constant(const struct module *m, constant_id constant, uint8_t *bytes)
{
    uint8_t image[LIMIT_LANES * sizeof(uint128)];
    const struct type *type = type_at(m, constant_at(m, constant)->type);
    memset(image, 0, type->size);
    constant_store(m, constant, image);
    memcpy(bytes, image, type->store_size);
}

static gate_id make_again(struct folding *f, gate_id id)
{
    struct spec spec = graph_spec(f->g, id, f->arena, &f->inputs);
    uint32_t first = graph_first_value(f->g, id);
    for (uint32_t i = first; i < spec.count; i++)
        f->inputs.items[i] = f->made[f->inputs.items[i]];
    spec.inputs += first;
    spec.count -= first;
    return first ? make_effect(f->g, &(gate_id){ENTRY_START}, &spec) : make_gate(f->g, &spec);
}

/* Builds the kernel's gates once more, with constants in place of its loads. */
static uint32_t fold_row(void *context, uint32_t kernel, uint8_t *buffer)
{
    struct folding *f = context;
    if (!f->g || f->kernel != kernel)
        start_folding(f, kernel);
    for (uint32_t i = 0; i + 1 < f->gates.count; i++) {
        gate_id id = f->gates.items[i];
        if (graph_op(f->g, id) == GATE_OP_LOAD) {
            f->made[id] = make_constant(
                f->g, read_constant(f->m, graph_type(f->g, id), place(f, id, buffer)));
        } else if (graph_op(f->g, id) == GATE_OP_STORE) {
            constant_id result = query_constant(f->g, f->made[graph_value(f->g, id, 1)]);
            if (!result)
                return NOT_FOLDED;
            write_constant(f->m, result, place(f, id, buffer));
        } else {
            f->made[id] = make_again(f, id);
        }
    }
    return 0;
}

struct calling {
    gate_jit *jit;
    uint32_t kernel;
    gate_function *function;
};

static uint32_t call_row(void *context, uint32_t kernel, uint8_t *buffer)
{
    struct calling *c = context;
    if (!c->function || c->kernel != kernel) {
        gate_function_free(c->function);
        c->function = gate_jit_function(c->jit, kernel_name(kernel));
        c->kernel = kernel;
    }
    return gate_function_call(c->function, &(uint64_t){(uintptr_t)buffer}, 1, NULL);
}

static bool run_on_engine(gate_module *m, gate_options *options, const char *name)
{
    gate_engine engine = GATE_ENGINE_LLVM;
    while (strcmp(gate_engine_name(engine), name) != 0)
        engine++;
    gate_options_set_engine(options, engine);
    struct calling calling = {.jit = gate_jit_new()};
    gate_jit *jit = calling.jit;
    gate_jit_set_process_symbols(jit, true);
    gate_unit unit = gate_jit_add(jit, m, options);
    for (size_t i = 0; unit && i < gate_jit_circuit_count(jit, unit); i++)
        if (gate_jit_circuit_engine(jit, unit, i) != engine)
            fprintf(stderr, "%s %s\n", gate_jit_circuit_name(jit, unit, i),
                    gate_jit_circuit_fallback(jit, unit, i));
    bool ok = unit && rows_run(call_row, &calling) == 0 && !gate_jit_error(jit);
    if (gate_jit_error(jit))
        fprintf(stderr, "%s\n", gate_jit_error(jit));
    gate_function_free(calling.function);
    gate_jit_free(jit);
    return ok;
}

/* Also sees that a second run finds nothing to do. Divisions by a constant other than 0 and -1 are
 * marked as lowering marks them. */
static bool legalize_all(struct module *m, const char *engine, const char *triple)
{
    const struct legality *legality = target_find(triple)->legality;
    FOR_EACH_SYMBOL(m, symbol) {
        struct graph *g = symbol_at(m, symbol)->graph;
        if (!g)
            continue;
        FOR_EACH_GATE(g, id)
            if (opcode_table[graph_op(g, id)].group == GROUP_INTEGER &&
                graph_shape(g, id) == SHAPE_EFFECT && !query_divisor_may_be(g, id, 0) &&
                !query_divisor_may_be(g, id, -1))
                graph_gate(g, id)->flags |= GATE_FLAG_UNCHECKED;
        g->engine = strcmp(engine, "fast") ? GATE_ENGINE_LLVM : GATE_ENGINE_FAST;
        legalize_operations(g, legality);
        if (legalize_operations(g, legality))
            return graph_fail(g, GATE_ERROR_BACKEND, "the legaliser left an illegal gate");
    }
    return true;
}

#define FAST_OBJECT "fast-object-"

static void choose_fast_engine(gate_options *options, const char *cpu)
{
    gate_options_set_engine(options, GATE_ENGINE_FAST);
    gate_options_set_fallback(options, false);
    gate_options_set_cpu(options, cpu);
}

static bool act(const char *action, gate_module *m, gate_options *options)
{
    if (!strcmp(action, "text"))
        return gate_module_verify(m) && gate_module_write_text(m, "-");
    if (!strcmp(action, "opcodes"))
        return list_opcodes(m->ir);
    if (!strcmp(action, "fold"))
        return rows_run(fold_row, &(struct folding){.m = m->ir}) == 0;
    if (!strcmp(action, "ir"))
        gate_options_set_output(options, GATE_OUTPUT_LLVM);
    else if (!strncmp(action, FAST_OBJECT, strlen(FAST_OBJECT)))
        choose_fast_engine(options, action + strlen(FAST_OBJECT));
    else if (strcmp(action, "object") != 0)
        return run_on_engine(m, options, action);
    return gate_compile_to_file(m, options, "-");
}

int main(int argc, char **argv)
{
    if (argc < 5 || (argc > 5 && !dlopen(argv[5], RTLD_NOW | RTLD_GLOBAL)))
        return 2;
    const char *legal_for = strncmp(argv[1], "legal-", 6) ? NULL : argv[1] + 6;
    gate_module *m = gate_module_parse_file(argv[4], legal_for ? NULL : argv[3], 0);
    gate_options *options = gate_options_new();
    gate_options_set_level(options, (uint32_t)atoi(argv[2]));
    FOR_EACH_SYMBOL(m->ir, id)
        if (symbol_at(m->ir, id)->graph && !gate_module_error(m))
            add_raw_gates(symbol_at(m->ir, id)->graph, !strcmp(argv[1], "opcodes"));
    bool ok = !gate_module_error(m) &&
              (!legal_for || (gate_module_verify(m) && legalize_all(m->ir, legal_for, argv[3]))) &&
              act(legal_for ? "interp" : argv[1], m, options) && !gate_module_error(m);
    if (gate_module_error(m))
        fprintf(stderr, "%s\n", gate_module_error(m));
    gate_options_free(options);
    gate_module_free(m);
    return !ok;
}
