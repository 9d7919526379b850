/* Builds the circuit to which all the exits of a module go. In C, it would be:
 *
 *     link the frame, unless it is linked
 *     for (i in step->gathered)
 *         frame[step->first + i] = the constant, or the word of the frame
 *     for (; step; step = step->next) {
 *         if (an exception is pending)
 *             frame[step->result] = EMPTY;
 *         frame->site = step;
 *         result = deoptimizer(glue, step->id, &frame[step->first], step->count);
 *         for (word in step->destinations)
 *             frame[word] = result;
 *     }
 *     unlink the frame
 *     return an exception is pending ? 0 : result;
 *
 * So the host gets one virtual object or logical frame at a time, while the rest stay roots. */
#include "build/builder.h"
#include "ir/make.h"
#include "lower/guards.h"
#include "lower/runtime.h"

struct writer {
    struct graph *g;
    struct builder *b;
    gate_id table;
    gate_id frame;
    gate_id glue;
};

/* A loop over a list of the table. */
struct list_loop {
    label_id test;
    label_id done;
    gate_id index;
    gate_id item;
};

#define STEP_FIELD(w, step, name) load(w, TYPE_I32, step, offsetof(struct step_record, name))

static gate_id load_as(const struct writer *w, type_id type, gate_id address, access_id access)
{
    return builder_add(w->b,
                       &(struct spec){GATE_OP_LOAD, type, .payload = access, INPUTS(address)});
}

static gate_id load(const struct writer *w, type_id type, gate_id base, uint32_t offset)
{
    return load_as(w, type, make_offset(w->g, base, offset), 0);
}

static void store(const struct writer *w, gate_id address, gate_id value)
{
    builder_add(w->b, &(struct spec){GATE_OP_STORE, INPUTS(address, value)});
}

static gate_id past(const struct writer *w, gate_id base, gate_id bytes)
{
    return make_binary(w->g, GATE_OP_OFFSET, base, bytes);
}

static gate_id with_number(const struct writer *w, gate_opcode op, gate_id value, uint32_t number)
{
    return make_binary(w->g, op, value, make_int(w->g, TYPE_I32, number));
}

static struct exit to(label_id label, const gate_id *argument)
{
    return (struct exit){label, .argument_count = argument != NULL, .arguments = argument};
}

static struct list_loop begin_list(const struct writer *w, gate_id offset)
{
    struct list_loop loop = {builder_label(w->b, 0), .done = builder_label(w->b, 0)};
    label_id body = builder_label(w->b, 0);
    gate_id list = past(w, w->table, offset);
    gate_id count = load(w, TYPE_I32, list, offsetof(struct site_list, count));
    loop.index = builder_parameter(w->b, loop.test, TYPE_I32);
    builder_jump(w->b, to(loop.test, &(gate_id){make_zero(w->g, TYPE_I32)}));
    builder_bind(w->b, loop.test);
    builder_branch(w->b, make_binary(w->g, GATE_OP_ULT, loop.index, count), to(body, NULL),
                   to(loop.done, NULL));
    builder_bind(w->b, body);
    gate_id bytes = with_number(w, GATE_OP_MUL, loop.index, sizeof(uint32_t));
    loop.item = load(w, TYPE_I32, past(w, list, bytes), offsetof(struct site_list, items));
    return loop;
}

static void end_list(const struct writer *w, struct list_loop loop)
{
    builder_jump(w->b, to(loop.test, &(gate_id){with_number(w, GATE_OP_ADD, loop.index, 1)}));
    builder_bind(w->b, loop.done);
}

static gate_id is_pending(const struct writer *w)
{
    const struct module *m = w->g->module;
    gate_id exception = load(w, TYPE_I64, w->glue, vm_glue_layout(m)->pending_exception);
    return make_binary(w->g, GATE_OP_NE, exception, make_int(w->g, TYPE_I64, m->vm.empty));
}

static void gather(const struct writer *w, gate_id step)
{
    struct graph *g = w->g;
    gate_id values = past(w, w->frame, STEP_FIELD(w, step, first));
    struct list_loop loop = begin_list(w, STEP_FIELD(w, step, gathered));
    gate_id is_constant = make_resize(g, loop.item, TYPE_I1, false);
    gate_id place = past(w, make_select(g, is_constant, w->table, w->frame),
                         with_number(w, GATE_OP_AND, loop.item, ~(uint32_t)VALUE_IS_CONSTANT));
    access_id access = access_intern(g->module, (struct access){.alignment = sizeof(uint32_t)});
    store(w, past(w, values, with_number(w, GATE_OP_MUL, loop.index, FRAME_WORD)),
          load_as(w, TYPE_I64, place, access));
    end_list(w, loop);
}

static gate_id call_deoptimizer(const struct writer *w, gate_id step)
{
    struct module *m = w->g->module;
    struct signature signature = type_signature(m, stub_at(m, m->vm.deoptimizer)->signature);
    signature.result.type = TYPE_I64;
    signature.flags &= ~(uint32_t)(GATE_SIGNATURE_COLLECTS | GATE_SIGNATURE_THROWS);
    gate_id entry = make_offset(w->g, w->glue, vm_stub_offset(m, m->vm.deoptimizer));
    gate_id callee = load_as(w, TYPE_PTR, entry, vm_table_access(m));
    gate_id id = STEP_FIELD(w, step, id);
    gate_id values = past(w, w->frame, STEP_FIELD(w, step, first));
    gate_id count = STEP_FIELD(w, step, count);
    return builder_add(w->b, &(struct spec){GATE_OP_CALL, .payload = type_function(m, &signature),
                                            INPUTS(callee, w->glue, id, values, count)});
}

static gate_id take_step(const struct writer *w, gate_id offset)
{
    struct graph *g = w->g;
    gate_id step = past(w, w->table, offset);
    gate_id awaited = past(w, w->frame, STEP_FIELD(w, step, result));
    gate_id given = load(w, TYPE_I64, awaited, 0);
    store(w, awaited,
          make_select(g, is_pending(w), make_int(g, TYPE_I64, g->module->vm.empty), given));
    store(w, make_offset(g, w->frame, offsetof(struct described_frame, site)),
          make_to_word(g, offset, TYPE_I64));
    gate_id result = call_deoptimizer(w, step);
    gate_id unused = make_resize(g, STEP_FIELD(w, step, unused_bits), TYPE_I64, false);
    gate_id mask = make_binary(g, GATE_OP_LSHR, make_int(g, TYPE_I64, UINT64_MAX), unused);
    struct list_loop loop = begin_list(w, STEP_FIELD(w, step, destinations));
    store(w, past(w, w->frame, loop.item), make_binary(g, GATE_OP_AND, result, mask));
    end_list(w, loop);
    return result;
}

static gate_id take_steps(const struct writer *w, gate_id first)
{
    label_id again = builder_label(w->b, 0);
    label_id done = builder_label(w->b, 0);
    gate_id offset = builder_parameter(w->b, again, TYPE_I32);
    builder_jump(w->b, to(again, &first));
    builder_bind(w->b, again);
    gate_id result = take_step(w, offset);
    gate_id next = STEP_FIELD(w, past(w, w->table, offset), next);
    builder_branch(w->b, with_number(w, GATE_OP_NE, next, 0), to(again, &next), to(done, NULL));
    builder_bind(w->b, done);
    return result;
}

static void write_body(struct writer *w, gate_id captured)
{
    struct graph *g = w->g;
    w->glue = load(w, TYPE_PTR, captured, CAPTURED_GLUE * FRAME_WORD);
    gate_id first = load(w, TYPE_I32, captured, CAPTURED_STEP * FRAME_WORD);
    gate_id current = make_offset(g, w->glue, vm_glue_layout(g->module)->current_frame);
    gate_id is_linked = make_binary(g, GATE_OP_EQ, load(w, TYPE_PTR, current, 0), w->frame);
    gate_id previous = load(w, TYPE_PTR, make_select(g, is_linked, w->frame, current), 0);
    store(w, w->frame, previous);
    store(w, current, w->frame);
    store(w, make_offset(g, w->frame, offsetof(struct described_frame, table)), w->table);
    gather(w, past(w, w->table, first));
    gate_id result = take_steps(w, first);
    store(w, current, load(w, TYPE_PTR, w->frame, 0));
    result = make_select(g, is_pending(w), make_zero(g, TYPE_I64), result);
    builder_end(w->b, &(struct spec){GATE_OP_RETURN, INPUTS(result)});
}

symbol_id deoptimize_circuit(struct module *m, struct site_table *table, gate_engine engine)
{
    if (table->deoptimize)
        return table->deoptimize;
    type_id type = type_plain_function(m, TYPE_I64, (type_id[]){TYPE_PTR, TYPE_I32}, 2);
    symbol_id id = symbol_add_unique(m, GATE_SYMBOL_CIRCUIT, "gate.deoptimize", type);
    if (!id)
        return 0;
    struct graph *g = symbol_at(m, id)->graph;
    symbol_at(m, id)->flags |= GATE_SYMBOL_COLD | GATE_SYMBOL_NOINLINE;
    g->engine = engine;
    graph_start_editing(g, 0, true);
    struct writer w = {g, builder_new(g), make_address(g, table->symbol), .frame = make_arg(g, 0)};
    write_body(&w, past(&w, w.frame, make_arg(g, 1)));
    builder_finish(w.b);
    builder_free(w.b);
    return table->deoptimize = id;
}
