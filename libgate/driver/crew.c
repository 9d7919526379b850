/* Each thread has a stand-in for the module, with its own arenas and error, and mirrors of the
 * pools. A circuit moves to a stand-in while it is worked on. Which ids new records get depends on
 * the timing, and no output depends on those. */
#include "driver/crew.h"

#include "base/sort.h"
#include "engine/workers.h"
#include "host/process.h"

#include <pthread.h>

enum {
    LEAST_GATES = 2000 /* beside the largest circuit's */
};

static const size_t pool_offsets[] = {
    offsetof(struct module, names),     offsetof(struct module, types),
    offsetof(struct module, constants), offsetof(struct module, accesses),
    offsetof(struct module, sources),   offsetof(struct module, attribute_lists),
    offsetof(struct module, literals)};

struct hand {
    struct crew *crew;
    struct arena *arena; /* a root */
    struct module stand_in;
    id_vec positions;
    uint64_t load;
};

struct crew {
    struct arena *arena;
    const struct compile *compile;
    struct module *module;
    pthread_mutex_t lock;
    struct pool_origin origins[COUNT_OF(pool_offsets)];
    struct hand *hands;
    uint32_t count;

    /* The run under way. */
    id_vec circuits;
    void (*work)(void *context, struct graph *g, uint32_t position);
    void *context;
};

static struct pool *pool_of(struct module *m, size_t index)
{
    return (struct pool *)((char *)m + pool_offsets[index]);
}

static void dismiss(void *resource)
{
    struct hand *hand = resource;
    error_clear(&hand->stand_in.error);
    arena_free(hand->arena);
}

struct crew *crew_new(struct arena *arena, const struct compile *compile, struct module *m)
{
    uint32_t count = compile->options->threads ? compile->options->threads : host_count_cores();
    count = count < m->symbols.count ? count : m->symbols.count;
    if (count < 2)
        return NULL;
    struct crew *crew = NEW(arena, struct crew);
    *crew = (struct crew){arena,
                          compile,
                          m,
                          PTHREAD_MUTEX_INITIALIZER,
                          .hands = NEW_ARRAY(arena, struct hand, count),
                          .count = count};
    for (size_t i = 0; i < COUNT_OF(pool_offsets); i++)
        crew->origins[i] = (struct pool_origin){pool_of(m, i), m->arena, &crew->lock};
    for (uint32_t i = 0; i < count; i++) {
        crew->hands[i].crew = crew;
        arena_defer(arena, dismiss, &crew->hands[i]);
    }
    return crew;
}

bool crew_is_worthwhile(const struct module *m, id_vec circuits)
{
    uint64_t total = 0;
    uint32_t largest = 0;
    for (uint32_t i = 0; i < circuits.count; i++) {
        uint32_t size = graph_bound(symbol_at(m, circuits.items[i])->graph);
        total += size;
        largest = size > largest ? size : largest;
    }
    return total - largest >= LEAST_GATES;
}

static struct graph *graph_at(const struct crew *crew, uint32_t position)
{
    return symbol_at(crew->module, crew->circuits.items[position])->graph;
}

/* The largest circuit first, each to whoever has least so far. Gives how many have any. */
static uint32_t share_out(struct crew *crew)
{
    struct task {
        uint32_t smallness;
        uint32_t position;
    } *tasks = NEW_UNSET(crew->arena, struct task, crew->circuits.count);
    for (uint32_t i = 0; i < crew->circuits.count; i++)
        tasks[i] = (struct task){UINT32_MAX - graph_bound(graph_at(crew, i)), i};
    SORT_BY(crew->arena, tasks, crew->circuits.count, smallness);
    uint32_t busy = crew->count < crew->circuits.count ? crew->count : crew->circuits.count;
    for (uint32_t i = 0; i < busy; i++)
        crew->hands[i].load = crew->hands[i].positions.count = 0;
    for (uint32_t i = 0; i < crew->circuits.count; i++) {
        struct hand *idlest = crew->hands;
        for (struct hand *hand = idlest; hand < crew->hands + busy; hand++)
            idlest = hand->load < idlest->load ? hand : idlest;
        idlest->load += UINT32_MAX - tasks[i].smallness;
        vec_push(crew->arena, &idlest->positions, tasks[i].position);
    }
    return busy;
}

static void update_stand_in(void *context)
{
    struct hand *hand = context;
    struct module *stand_in = &hand->stand_in;
    struct module before = *stand_in;
    *stand_in = *hand->crew->module;
    stand_in->arena = hand->arena;
    stand_in->error = stand_in->warnings = (struct error){0};
    stand_in->scratch = before.scratch;
    stand_in->scratch_size = before.scratch_size;
    for (size_t i = 0; i < COUNT_OF(pool_offsets); i++)
        *pool_of(stand_in, i) = *pool_of(&before, i);
    for (size_t i = 0; i < COUNT_OF(pool_offsets); i++)
        pool_mirror(hand->arena, pool_of(stand_in, i), &hand->crew->origins[i]);
}

static void move_circuits(const struct hand *hand, struct module *to)
{
    for (uint32_t i = 0; i < hand->positions.count; i++) {
        struct graph *g = graph_at(hand->crew, hand->positions.items[i]);
        arena_move(g->arena, to->arena);
        g->module = to;
    }
}

static void work_through(void *context)
{
    const struct hand *hand = context;
    const struct crew *crew = hand->crew;
    for (uint32_t i = 0; i < hand->positions.count && !module_failed(&hand->stand_in); i++)
        crew->work(crew->context, graph_at(crew, hand->positions.items[i]),
                   hand->positions.items[i]);
}

static void run_hand(void *context, uint32_t index, struct arena *unused, struct error *error)
{
    (void)unused;
    struct hand *hand = &((struct crew *)context)->hands[index];
    if (!arena_protect(hand->arena, work_through, hand) &&
        hand->stand_in.error.code != GATE_ERROR_CANCELLED)
        error_out_of_memory(&hand->stand_in.error);
    error_copy(error, &hand->stand_in.error);
}

void crew_run(struct crew *crew, id_vec circuits,
              void (*work)(void *context, struct graph *g, uint32_t position), void *context)
{
    crew->circuits = circuits;
    crew->work = work;
    crew->context = context;
    uint32_t busy = share_out(crew);
    for (struct hand *hand = crew->hands; hand < crew->hands + busy; hand++) {
        hand->arena = hand->arena ? hand->arena : arena_new_root();
        if (!hand->arena || !arena_protect(hand->arena, update_stand_in, hand))
            arena_exhausted(crew->arena);
    }
    for (uint32_t i = 0; i < busy; i++)
        move_circuits(&crew->hands[i], &crew->hands[i].stand_in);
    workers_run(crew->compile, &(struct work){busy, NULL, run_hand, crew, .is_silent = true},
                &crew->module->error);
    for (uint32_t i = 0; i < busy; i++)
        move_circuits(&crew->hands[i], crew->module);
}
