/* The lower tier: the heap, the interpreter, and the stubs that circuits call. */
#include "tiers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HEAP_LENGTH = 1 << 14,
    MOST_LIVE = HEAP_LENGTH / 4,
    POISON = 0xdb
};

/* A call that is being interpreted. */
struct activation {
    struct activation *caller;
    const struct function *function;
    uint32_t pc;
    uint64_t link[GATE_LINK_WORDS];
    uint64_t r[MOST_REGISTERS];
};

static struct object heap[HEAP_LENGTH];

static void require(bool condition, const char *complaint)
{
    if (condition)
        return;
    printf("Bail out! %s\n", complaint);
    exit(1);
}

/* The heap */

static bool is_object(uint64_t value)
{
    return (value & ~ADDRESS_MASK) == OBJECT_TAG;
}

static struct object *object_of(const struct machine *m, uint64_t value)
{
    struct object *object = (struct object *)(uintptr_t)(value & ADDRESS_MASK);
    require(is_object(value) && object >= m->first && object < m->next,
            "a reference is stale, or a root was visited twice");
    return object;
}

struct copier {
    struct machine *m;
    struct object *end;
};

static void forward(void *user, uint64_t *root)
{
    struct copier *copier = user;
    if (!*root || *root == EMPTY)
        return;
    struct object *object = object_of(copier->m, *root);
    if (!object->moved_to) {
        *copier->end = *object;
        object->moved_to = OBJECT_TAG | (uintptr_t)copier->end++;
    }
    *root = object->moved_to;
}

/* It leaves room for a few objects, so that inline allocation goes either way. */
static void collect(struct machine *m)
{
    require(m->next - m->first < MOST_LIVE, "too many objects are live");
    struct object *space = m->next + 2 * MOST_LIVE < heap + HEAP_LENGTH ? m->next : heap;
    struct copier copier = {m, space};
    require(gate_walker_visit_roots(m->walker, m, forward, &copier), "the walk fails");
    for (struct object *object = space; object < copier.end; object++)
        forward(&copier, &object->link);
    memset(m->first, POISON, (size_t)(m->next - m->first) * sizeof *heap);
    m->first = space;
    m->next = copier.end;
    m->limit = m->next + (m->next - heap) % 4;
}

static uint64_t allocate(struct machine *m, uint64_t id)
{
    collect(m);
    *m->next = (struct object){.id = id};
    return OBJECT_TAG | (uintptr_t)m->next++;
}

/* The runtime */

static void mix(uint64_t *hash, uint64_t number)
{
    *hash = *hash * MULTIPLIER + number;
}

static void say(struct machine *m, uint64_t number)
{
    mix(&m->log, number);
    m->wants_poll = m->log >> 3 & 1;
}

struct trace {
    struct machine *m;
    uint64_t sum;
};

static bool trace_frame(void *user, const gate_frame *frame)
{
    struct trace *trace = user;
    uint32_t id = 0;
    uint32_t count = 0;
    trace->m->tally->mapped_frames += gate_frame_get_type(frame) == GATE_FRAME_MAPPED;
    if (gate_frame_get_type(frame) == GATE_FRAME_STATE || !gate_frame_get_state(frame, &id, &count))
        return true;
    uint32_t pc = id - STATE_IN_CALL;
    require(count == program_function_at(trace->m->program, pc)->register_count,
            "a state has too few or too many values");
    for (uint32_t i = FIRST_OBJECT; i < count; i++)
        if (gate_frame_value(frame, i) != EMPTY)
            object_of(trace->m, gate_frame_value(frame, i));
    trace->sum += (pc + 1) * gate_frame_value(frame, HASH);
    trace->m->tally->traced_states++;
    return true;
}

static void trace(struct machine *m)
{
    struct trace trace = {m, 0};
    require(gate_walker_visit_frames(m->walker, m, trace_frame, &trace), "the walk fails");
    for (const struct activation *a = m->interpreted; a; a = a->caller)
        trace.sum += (a->pc + 1) * a->r[HASH];
    say(m, trace.sum);
}

/* The instructions that enter the runtime from either tier. */
static void operate(struct machine *m, uint32_t pc)
{
    enum op op = m->program->code[pc].op;
    collect(m);
    m->constant += op == OP_INVALIDATE;
    if (m->is_invalid && (op == OP_INVALIDATE || pc == m->forced))
        *m->is_invalid = true;
    if (op == OP_TRACE)
        trace(m);
}

/* The interpreter */

static uint64_t interpret(struct machine *m, struct activation *a, const uint64_t *result);

static uint64_t call(struct machine *m, uint32_t function, uint64_t hash, uint64_t x, uint64_t y)
{
    const struct function *f = &m->program->functions[function];
    void *code = m->code[function] && !*m->is_invalid ? m->code[function] : NULL;
    if (code && f->gives_object)
        return ((uint64_t (*)(void *, uint64_t, uint64_t, uint64_t))code)(m, hash, x, y);
    if (code)
        return ((uint32_t (*)(void *, uint64_t, uint64_t, uint64_t))code)(m, hash, x, y);
    struct activation callee = {.function = f, .pc = f->start, .r = {[HASH] = hash}};
    for (uint32_t i = FIRST_OBJECT; i < f->register_count; i++)
        callee.r[i] = i % 2 ? x : y;
    return interpret(m, &callee, NULL);
}

static void finish_call(struct machine *m, struct activation *a, uint64_t result)
{
    const struct instruction *in = &m->program->code[a->pc++];
    if (in->op != OP_CALL)
        return;
    if (m->exception != EMPTY && catches(in)) {
        a->r[in->a] = m->exception;
        m->exception = EMPTY;
    } else if (m->exception == EMPTY && m->program->functions[in->k].gives_object) {
        a->r[in->a] = result;
    } else {
        mix(&a->r[HASH], result);
    }
}

static void touch_objects(struct machine *m, const struct instruction *in, uint64_t *r)
{
    uint64_t made = in->op == OP_NEW ? allocate(m, in->k) : 0;
    struct object *a = object_of(m, made ? made : r[in->a]);
    const struct object *b = object_of(m, r[in->b]);
    if (made || in->op == OP_WRITE)
        a->number = r[HASH];
    if (made ? links_object(in) : in->op == OP_LINK)
        a->link = r[in->b];
    if (made || in->op == OP_MOVE)
        r[in->a] = made ? made : r[in->b];
    if (in->op == OP_READ || in->op == OP_READ_ID || in->op == OP_SAME)
        mix(&r[HASH], in->op == OP_SAME ? a == b : in->op == OP_READ ? a->number : a->id);
    if (in->op == OP_FOLLOW && is_object(b->link))
        r[in->a] = b->link;
    if (in->op == OP_COPY)
        *a = (struct object){a->id, b->number, b->link, 0};
}

static void step(struct machine *m, struct activation *a)
{
    const struct instruction *in = &m->program->code[a->pc];
    uint64_t *r = a->r;
    bool acts = !(r[HASH] & in->mask);
    if (in->op <= OP_SAME)
        touch_objects(m, in, r);
    else if (in->op == OP_CONSTANT)
        mix(&r[HASH], m->constant);
    else if (in->op == OP_SAY)
        say(m, r[HASH]);
    else if (in->op == OP_TRACE || in->op == OP_COLLECT || (in->op == OP_INVALIDATE && acts))
        operate(m, a->pc);
    else if (in->op == OP_THROW && acts)
        m->exception = r[in->a];
    else if (in->op == OP_COUNT)
        r[in->a] = in->k;
    if (in->op == OP_CALL) {
        finish_call(m, a, call(m, in->k, r[HASH], r[in->a], r[in->b]));
        return;
    }
    bool leaves_loop = in->op == OP_LOOP && !r[in->a];
    if (in->op == OP_LOOP && !leaves_loop)
        r[in->a]--;
    a->pc = leaves_loop || in->op == OP_JUMP || (in->op == OP_SKIP && acts) ? in->k : a->pc + 1;
}

/* Goes on from an activation's instruction, or with a `result` from the end of its call. The loop
 * is entered after a round of it, so that a guard which keeps failing cannot stop all progress. */
static uint64_t interpret(struct machine *m, struct activation *a, const uint64_t *result)
{
    const struct program *program = m->program;
    gate_walker_push_roots(m->walker, m, a->link, a->r + FIRST_OBJECT,
                           a->function->register_count - FIRST_OBJECT);
    a->caller = m->interpreted;
    m->interpreted = a;
    if (result)
        finish_call(m, a, *result);
    bool enters = false;
    while (m->exception == EMPTY && program->code[a->pc].op != OP_RETURN && !enters) {
        bool goes_back = program->code[a->pc].op == OP_JUMP;
        step(m, a);
        enters = goes_back && a->pc == program->entered && m->loop_code && !*m->is_invalid;
    }
    m->interpreted = a->caller;
    require(gate_walker_pop_roots(m->walker, m), "a callee left a frame linked");
    m->tally->loop_entries += enters;
    uint64_t value = enters ? ((uint64_t (*)(void *, uint64_t *))m->loop_code)(m, a->r)
                            : a->r[a->function->gives_object ? program->code[a->pc].a : HASH];
    return a->function->gives_object ? value : (uint32_t)value;
}

static bool find_next_state(void *user, const gate_frame *frame)
{
    void **pointers = user;
    uint32_t id = 0;
    uint32_t count = 0;
    if (!pointers[0])
        pointers[0] = gate_frame_frame_pointer(frame);
    if (gate_frame_get_type(frame) == GATE_FRAME_LEAVE && gate_frame_get_state(frame, &id, &count))
        pointers[1] = gate_frame_frame_pointer(frame);
    return !pointers[1];
}

static uint64_t deoptimize(struct machine *m, uint32_t id, const uint64_t *values, uint32_t count)
{
    if (id == STATE_OF_OBJECT) {
        uint64_t made = allocate(m, values[0]);
        *object_of(m, made) = (struct object){values[0], values[1], values[2], 0};
        m->tally->rebuilt_objects++;
        return made;
    }
    collect(m);
    void *frame_pointers[2] = {NULL}; /* its own, and that of the next state */
    gate_walker_visit_frames(m->walker, m, find_next_state, frame_pointers);
    m->tally->inlined_frames += frame_pointers[0] == frame_pointers[1];
    bool is_in_call = id & STATE_IN_CALL;
    m->tally->failed_guards += !is_in_call;
    m->tally->invalidated_calls += is_in_call && *m->is_invalid;

    struct activation a = {.pc = id % STATE_IN_CALL};
    a.function = program_function_at(m->program, a.pc);
    require(count == a.function->register_count + is_in_call, "a state has the wrong length");
    memcpy(a.r, values, a.function->register_count * sizeof *values);
    uint64_t result = interpret(m, &a, is_in_call ? &values[count - 1] : NULL);
    /* Nothing may count on the bits that the caller has no use for. */
    return m->exception != EMPTY      ? OBJECT_TAG | POISON
           : a.function->gives_object ? result
                                      : result | UINT64_C(0xdead) << 32;
}

uint64_t machine_run(struct machine *m, bool starts_interpreted)
{
    void *stubs[] = {[STUB_NEW] = allocate,
                     [STUB_OPERATE] = operate,
                     [STUB_POLL] = operate,
                     [STUB_SAY] = say,
                     [STUB_DEOPTIMIZE] = deoptimize};
    memcpy(m->stubs, stubs, sizeof stubs);
    m->exception = EMPTY;
    m->constant = m->log = 0;
    m->wants_poll = true;
    m->first = heap;
    m->limit = m->next = heap + 2;
    heap[0] = (struct object){1, 2, OBJECT_TAG | (uintptr_t)&heap[1], 0};
    heap[1] = (struct object){3, 4, OBJECT_TAG | (uintptr_t)&heap[0], 0};
    void *first = m->code[0];
    m->code[0] = starts_interpreted ? NULL : first;
    uint64_t result = call(m, 0, 0x5bd1e995, heap[1].link, heap[0].link);
    m->code[0] = first;
    require(!m->frame, "a frame is left linked");
    mix(&m->log, m->exception == EMPTY ? result : ~object_of(m, m->exception)->number);
    return m->log;
}
