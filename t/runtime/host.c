/* A host whose collector moves every object whenever it can, poisons what it leaves, and stops at a
 * root that is stale or reported twice. It needs libgate-rt alone, and builds for every target. */
#include "host.h"

#include <gate/runtime.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* These agree with prelude.gate. */
#define ADDRESS_MASK UINT64_C(0xffffffffffff)
#define OBJECT_TAG UINT64_C(0x7ff1000000000000)
#define EMPTY UINT64_C(0xffff000000000002)

enum {
    HEAP_LENGTH = 1 << 16,
    MOST_LIVE = HEAP_LENGTH / 4,
    OBJECT_STATE = 777,
    THROWING_STATE = 999,
    POISON = 0xdb,
};

struct object {
    int64_t number;
    uint64_t link;
    uint64_t moved_to;
};

struct glue {
    uint64_t exception;
    void *frame;
    void *runtime[16];
    void *stubs[16];
};

/* The objects lie from `first` up to `next`, and each collection copies them further on. */
static struct object heap[HEAP_LENGTH], *first = heap, *next = heap;
static gate_walker *walker;
static gate_walker *mapless; /* if there are stack maps, a walker that is not given them */
static bool never_moves;
static unsigned long mapped_frames;

static void require(bool condition, const char *complaint)
{
    if (condition)
        return;
    printf("%s\n", complaint);
    exit(1);
}

static struct object *object_of(uint64_t value)
{
    bool is_object = (value & ~ADDRESS_MASK) == OBJECT_TAG;
    return is_object ? (struct object *)(uintptr_t)(value & ADDRESS_MASK) : NULL;
}

static bool is_current(const struct object *object)
{
    return object >= first && object < next;
}

static void forward(void *user, uint64_t *root)
{
    struct object **end = user;
    struct object *object = object_of(*root);
    if (!object)
        return;
    require(is_current(object), "a root is stale, or was visited twice");
    if (!object->moved_to) {
        **end = *object;
        object->moved_to = OBJECT_TAG | (uintptr_t)(*end)++;
    }
    *root = object->moved_to;
}

static bool count_mapped(void *user, const gate_frame *frame)
{
    (void)user;
    mapped_frames += gate_frame_get_type(frame) == GATE_FRAME_MAPPED;
    return true;
}

static void collect(struct glue *glue)
{
    if (never_moves)
        return;
    require(next - first < MOST_LIVE, "too many objects are live");
    struct object *space = next + MOST_LIVE < heap + HEAP_LENGTH ? next : heap;
    struct object *end = space;
    require(gate_walker_visit_roots(walker, glue, forward, &end), "the walk fails");
    for (struct object *object = space; object < end; object++)
        forward(&end, &object->link);
    memset(first, POISON, (size_t)(next - first) * sizeof *first);
    first = space;
    next = end;
    gate_walker_visit_frames(walker, glue, count_mapped, NULL);
    require(!mapless || !gate_walker_visit_frames(mapless, glue, count_mapped, NULL),
            "a walker without the stack maps claims to have seen every frame");
}

static uint64_t allocate(struct glue *glue, int64_t number)
{
    collect(glue);
    require(next < heap + HEAP_LENGTH, "the heap is full");
    *next = (struct object){.number = number};
    return OBJECT_TAG | (uintptr_t)next++;
}

static void print_value(uint64_t value)
{
    if (is_current(object_of(value)))
        printf("<%" PRId64 ">", object_of(value)->number);
    else if (value == EMPTY)
        printf("empty");
    else
        printf(value >> 48 ? "%#" PRIx64 : "%" PRIu64, value);
}

static void say(uint64_t value)
{
    print_value(value);
    printf("; ");
}

struct root_list {
    uint64_t items[256];
    size_t count;
};

static void list_root(void *user, uint64_t *root)
{
    struct root_list *list = user;
    require(list->count < sizeof list->items / sizeof *list->items, "too many roots to show");
    list->items[list->count++] = *root;
}

static int compare_roots(const void *left, const void *right)
{
    uint64_t keys[] = {*(const uint64_t *)left, *(const uint64_t *)right};
    for (int i = 0; i < 2; i++)
        if (object_of(keys[i]))
            keys[i] = OBJECT_TAG + (uint64_t)object_of(keys[i])->number;
    return (keys[0] > keys[1]) - (keys[0] < keys[1]);
}

static void show_roots(struct glue *glue)
{
    struct root_list list = {.count = 0};
    collect(glue);
    gate_walker_visit_roots(walker, glue, list_root, &list);
    qsort(list.items, list.count, sizeof *list.items, compare_roots);
    printf("roots");
    for (size_t i = 0; i < list.count; i++) {
        putchar(' ');
        print_value(list.items[i]);
    }
    printf("; ");
}

static bool show_frame(void *user, const gate_frame *frame)
{
    static const char *const types[] = {
        [GATE_FRAME_LEAVE] = "call",  [GATE_FRAME_MAPPED] = "call", [GATE_FRAME_ENTRY] = "entry",
        [GATE_FRAME_STATE] = "state", [GATE_FRAME_HOST] = "host",
    };
    (void)user;
    printf(" %s:%u@%u", types[gate_frame_get_type(frame)], gate_frame_kind(frame),
           gate_frame_site(frame));
    uint32_t id = 0;
    uint32_t count = 0;
    if (gate_frame_get_type(frame) == GATE_FRAME_STATE || !gate_frame_get_state(frame, &id, &count))
        return true;
    printf("(%u", id);
    for (uint32_t i = 0; i < count; i++) {
        putchar(' ');
        print_value(gate_frame_value(frame, i));
    }
    printf(")");
    require(!gate_frame_value(frame, count), "a state has a value past its last");
    return true;
}

static void peek_at_frames(struct glue *glue)
{
    printf("frames");
    require(gate_walker_visit_frames(walker, glue, show_frame, NULL), "the walk fails");
    printf("; ");
}

static void show_frames(struct glue *glue)
{
    collect(glue);
    peek_at_frames(glue);
}

static bool copy_pointers(void *user, const gate_frame *frame)
{
    uint64_t *pointers = user;
    pointers[0] = (uintptr_t)gate_frame_stack_pointer(frame);
    pointers[1] = (uintptr_t)gate_frame_frame_pointer(frame);
    return true;
}

/* The stack and frame pointers of the outermost frame. */
static void get_pointers(struct glue *glue, uint64_t *pointers)
{
    gate_walker_visit_frames(walker, glue, copy_pointers, pointers);
}

/* The result is one that nobody may look at. */
static uint64_t throw_value(struct glue *glue, uint64_t exception)
{
    glue->exception = exception;
    collect(glue);
    return OBJECT_TAG | POISON;
}

/* Calls generated code, while it keeps an object of its own. */
static uint64_t call_back(struct glue *glue, uint64_t (*circuit)(struct glue *, uint64_t),
                          uint64_t argument)
{
    uint64_t link[GATE_LINK_WORDS];
    uint64_t roots[] = {argument, EMPTY};
    gate_walker_push_roots(walker, glue, link, roots, 2);
    roots[1] = allocate(glue, 55);
    uint64_t result = circuit(glue, roots[0]);
    require(object_of(roots[1])->number == 55, "the host's own root was lost");
    require(gate_walker_pop_roots(walker, glue), "a callee left a frame linked");
    return result;
}

/* Shows the state after a collection, and gives its first value; or makes an object of two. */
static uint64_t deoptimize(struct glue *glue, uint32_t id, const uint64_t *values, uint32_t count)
{
    if (id == OBJECT_STATE) {
        uint64_t object = allocate(glue, (int64_t)values[0]);
        object_of(object)->link = values[1];
        return object;
    }
    collect(glue);
    printf("state %u:", id);
    for (uint32_t i = 0; i < count; i++) {
        putchar(' ');
        print_value(values[i]);
    }
    printf("; ");
    if (id == THROWING_STATE) {
        show_frames(glue);
        return throw_value(glue, values[0]);
    }
    return count ? values[0] : 0;
}

static void install(struct glue *glue, uint32_t index, void *circuit)
{
    glue->stubs[index] = circuit;
}

static void (*intercepted)(struct glue *glue);

/* It does more after the call, so that it has a native frame of its own. */
static void pass_on(struct glue *glue)
{
    intercepted(glue);
    fflush(stdout);
}

/* Puts a C function before the circuit in an entry of the stub table. */
static void intercept(struct glue *glue, uint32_t index)
{
    intercepted = glue->stubs[index];
    glue->stubs[index] = pass_on;
}

/* Adds up `count` pairs of an integer and a double. */
static int64_t add_pairs(struct glue *glue, uint32_t count, ...)
{
    collect(glue);
    va_list pairs;
    va_start(pairs, count);
    int64_t sum = 0;
    while (count--) {
        sum += va_arg(pairs, int64_t);
        sum += (int64_t)va_arg(pairs, double);
    }
    va_end(pairs);
    return sum;
}

static uint64_t native_depth(void)
{
    return (uintptr_t)__builtin_frame_address(0);
}

static void show_registers(uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        printf("%u ", (uint16_t)probed_integers[i]);
    for (size_t i = 0; i < sizeof probed_floats / sizeof *probed_floats; i++)
        printf("%g ", probed_floats[i]);
}

static uint64_t call(void *circuit, struct glue *glue, int count, const int64_t *arguments)
{
    if (count == 0)
        return ((uint64_t (*)(struct glue *))circuit)(glue);
    if (count == 1)
        return ((uint64_t (*)(struct glue *, int64_t))circuit)(glue, arguments[0]);
    return ((uint64_t (*)(struct glue *, int64_t, int64_t))circuit)(glue, arguments[0],
                                                                    arguments[1]);
}

static void run_line(struct glue *glue, void *(*find)(const char *name), char *line)
{
    const char *name = strtok(line, "(), \n");
    int64_t arguments[2];
    int count = 0;
    for (const char *word; count < 2 && (word = strtok(NULL, "(), \n")); count++)
        arguments[count] = strtoll(word, NULL, 0);
    void *circuit = find(name);
    require(circuit, "no such circuit");
    print_value(call(circuit, glue, count, arguments));
    require(!glue->frame, " leaves a frame linked");
    if (glue->exception != EMPTY) {
        printf(" throws ");
        print_value(glue->exception);
    }
    glue->exception = EMPTY;
    first = next = heap;
    putchar('\n');
    fflush(stdout);
}

int host_run(void *(*find)(const char *name), const void *stack_maps, size_t size)
{
    struct glue glue = {
        .exception = EMPTY,
        .runtime = {allocate, collect, show_roots, show_frames, get_pointers, throw_value,
                    call_back, deoptimize, add_pairs, say, install, native_depth, show_registers,
                    peek_at_frames, intercept, peek_at_frames},
        .stubs = {[3] = probe_registers, [4] = probe_registers},
    };
    never_moves = getenv("HOST_NEVER_MOVES");
    walker = gate_walker_new(offsetof(struct glue, frame), offsetof(struct glue, exception), EMPTY);
    require(gate_walker_add_maps(walker, stack_maps, size), "the stack maps are not understood");
    if (size)
        mapless =
            gate_walker_new(offsetof(struct glue, frame), offsetof(struct glue, exception), EMPTY);
    for (char line[256]; fgets(line, sizeof line, stdin);)
        run_line(&glue, find, line);
    printf("%s mapped frames\n", mapped_frames ? "some" : "no");
    gate_walker_free(mapless);
    gate_walker_free(walker);
    return 0;
}
