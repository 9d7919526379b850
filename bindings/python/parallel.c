/* The team of threads that shares a parallel loop. It lasts as long as the loop, so that no thread
 * idles in the host and a fork finds none. */
#include "parallel.h"

#include <pthread.h>
#include <time.h>

enum {
    /* The caller works alone for about as long as a thread takes to start. */
    ALONE_NANOSECONDS = 50 * 1000,
    INTERRUPTED = -1, /* a part before all the others */
};

struct member {
    struct team *team;
    struct context context;
    int part; /* the one that it runs, or has failed in */
    pthread_t thread;
};

struct team {
    struct context *caller;
    void *task;
    void *shared;
    uint64_t count;
    uint64_t *results;
    uint64_t size;
    int parts;
    atomic_int next_part;
    atomic_int failed_part; /* the earliest; later ones stop */

    /* Only the caller's thread, which is the first member, uses these. */
    int64_t start;
    int wanted;
    int started;
    struct member *members;
};

static uint64_t first_round(const struct team *team, int part)
{
    return (uint64_t)((unsigned __int128)team->count * part / team->parts);
}

static void note_failure(struct member *member)
{
    int part = member->part;
    int earliest = member->team->failed_part;
    while (part < earliest &&
           !atomic_compare_exchange_weak(&member->team->failed_part, &earliest, part))
        continue;
}

static void *work(void *data);

static void start_helpers(struct team *team)
{
    if (team->started == team->wanted || context_now() - team->start < ALONE_NANOSECONDS)
        return;
    for (; team->started < team->wanted && team->next_part < team->parts; team->started++) {
        struct member *member = &team->members[team->started];
        member->team = team;
        if (pthread_create(&member->thread, NULL, work, member) != 0)
            break;
    }
    team->wanted = team->started;
}

/* What only the caller's thread does, between its own rounds. The caller may be in a part itself.
 */
static void lead(struct team *team)
{
    start_helpers(team);
    if (team->failed_part != INTERRUPTED && !context_may_go_on(team->caller))
        team->failed_part = INTERRUPTED;
}

bool parallel_may_go_on(struct member *member)
{
    if (member == member->team->members)
        lead(member->team);
    return member->part <= member->team->failed_part;
}

static void *work(void *data)
{
    struct member *member = data;
    struct team *team = member->team;
    context_begin(&member->context, team->caller->code, false);
    member->context.function = team->caller->function;
    member->context.task = team->task;
    member->context.member = member;
    while ((member->part = team->next_part++) < team->parts && parallel_may_go_on(member)) {
        uint64_t first = first_round(team, member->part);
        uint64_t words[] = {(uintptr_t)team->shared, first,
                            first_round(team, member->part + 1) - first,
                            (uintptr_t)(team->results + member->part * team->size)};
        bool is_done = context_run(&member->context, words);
        context_end(&member->context);
        if (!is_done) {
            note_failure(member);
            break;
        }
    }
    return NULL;
}

static void wait_for(struct member *member)
{
    for (;;) {
        struct timespec deadline;
        clock_gettime(CLOCK_REALTIME, &deadline);
        long nanoseconds = deadline.tv_nsec + SIGNAL_NANOSECONDS;
        deadline = (struct timespec){deadline.tv_sec + nanoseconds / SECOND, nanoseconds % SECOND};
        if (pthread_timedjoin_np(member->thread, NULL, &deadline) == 0)
            return;
        lead(member->team);
    }
}

/* Gives the earliest failure to the caller. */
static void disband(struct team *team)
{
    team->wanted = team->started;
    for (int i = 1; i < team->started; i++)
        wait_for(&team->members[i]);
    for (int i = 0; i < team->started; i++) {
        struct member *member = &team->members[i];
        if (member->part == team->failed_part)
            team->caller->failure = member->context.failure;
        else
            failure_drop(&member->context.failure);
    }
}

bool runtime_parallel(struct context *context, void *task, void *shared, uint64_t count,
                      uint64_t *results, uint64_t size)
{
    struct member alone = {0};
    int parts = (int)Py_MIN(count, MOST_PARTS);
    int wanted = context->member ? 1 : Py_MIN(context->code->threads, parts);
    struct member *members = wanted > 1 ? calloc(wanted, sizeof *members) : NULL;
    struct team team = {.caller = context,
                        .task = task,
                        .shared = shared,
                        .count = count,
                        .results = results,
                        .size = size,
                        .parts = parts,
                        .failed_part = INT_MAX,
                        .start = context_now(),
                        .wanted = members ? wanted : 1,
                        .started = 1,
                        .members = members ? members : &alone};
    team.members->team = &team;

    /* The caller may hold the GIL, which a helper needs to fail or to call Python. */
    void *state = PyGILState_Check() ? script_unlock() : NULL;
    work(team.members);
    disband(&team);
    if (state)
        script_lock(state);
    free(members);
    return team.failed_part == INT_MAX;
}
