/* Each part has a tree of arenas and an error to itself, so workers share only the queue. With
 * threads, the caller's own does nothing but report, which keeps callbacks on it and prompt. */
#include "llvm/workers.h"

#include "host/process.h"
#include "ir/graph.h"
#include "llvm/llvm.h"

#include <pthread.h>
#include <stdlib.h>

struct job {
    struct queue *queue;
    const struct part *part;
    struct buffer output;
    struct error error;
};

struct queue {
    const struct module *m;
    const struct llvm_settings *settings;
    const struct gate_options *options;
    struct job **order;
    uint32_t count;
    pthread_mutex_t lock; /* for the rest */
    pthread_cond_t progressed;
    uint32_t taken;
    uint32_t done;
    bool is_stopped;
};

static void free_job(void *resource)
{
    struct job *job = resource;
    arena_free(job->output.arena);
    error_clear(&job->error);
}

static void generate(void *context)
{
    struct job *job = context;
    llvm_generate(job->queue->m, job->queue->settings, job->part, &job->output, &job->error);
}

/* Several of LLVM's analyses recurse on the depth of an expression, which inlining may add up. */
static size_t stack_needed(const struct module *m, const struct part *part)
{
    enum {
        LEAST = 1 << 20,
        PER_GATE = 128,
        PER_GATE_OF_LARGEST = 1024
    };
    size_t total = 0;
    size_t largest = 0;
    for (uint32_t i = 0; i < part->symbols.count; i++) {
        const struct graph *g = symbol_at(m, part->symbols.items[i])->graph;
        size_t size = g ? graph_bound(g) : 0;
        total += size;
        largest = size > largest ? size : largest;
    }
    return LEAST + total * PER_GATE + largest * PER_GATE_OF_LARGEST;
}

static void run_job(struct job *job)
{
    if ((job->output.arena = arena_new_root()))
        llvm_call(job->output.arena, stack_needed(job->queue->m, job->part), generate, job,
                  &job->error);
    else
        error_out_of_memory(&job->error);
}

/* False if there was nothing left to do. */
static bool run_next(struct queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    bool has_next = !queue->is_stopped && queue->taken < queue->count;
    struct job *job = has_next ? queue->order[queue->taken++] : NULL;
    pthread_mutex_unlock(&queue->lock);
    if (!job)
        return false;

    run_job(job);

    pthread_mutex_lock(&queue->lock);
    queue->done++;
    queue->is_stopped |= job->error.code != GATE_OK;
    pthread_cond_signal(&queue->progressed);
    pthread_mutex_unlock(&queue->lock);
    return true;
}

static void *work(void *queue)
{
    while (run_next(queue))
        continue;
    return NULL;
}

static bool report(const struct queue *queue, uint32_t done)
{
    const struct gate_options *options = queue->options;
    return !options->progress || options->progress(options->progress_data.user, done, queue->count);
}

/* Waits until more than `seen` parts are done, or the queue is stopped. False for the latter. */
static bool wait_for_more(struct queue *queue, uint32_t seen)
{
    pthread_mutex_lock(&queue->lock);
    while (queue->done == seen && !queue->is_stopped)
        pthread_cond_wait(&queue->progressed, &queue->lock);
    bool goes_on = !queue->is_stopped;
    pthread_mutex_unlock(&queue->lock);
    return goes_on;
}

/* False if the user cancels. Where threads cannot be had, the caller's own does the work. */
static bool run_all(struct queue *queue, pthread_t *threads, uint32_t wanted)
{
    if (!report(queue, 0))
        return false;
    uint32_t started = 0;
    while (started < wanted && !pthread_create(&threads[started], NULL, work, queue))
        started++;
    bool is_cancelled = false;
    for (uint32_t done = 0; done < queue->count && !is_cancelled; done++) {
        if (!started)
            run_next(queue);
        if (!wait_for_more(queue, done))
            break;
        is_cancelled = !report(queue, done + 1);
    }
    pthread_mutex_lock(&queue->lock);
    queue->is_stopped = true;
    pthread_mutex_unlock(&queue->lock);
    for (uint32_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    return !is_cancelled;
}

/* How many threads to start: none if one is all that could work. */
static uint32_t count_threads(uint32_t allowed, uint32_t parts)
{
    if (!allowed && parts > 1)
        allowed = host_count_cores();
    uint32_t count = allowed < parts ? allowed : parts;
    return count > 1 ? count : 0;
}

static int larger_first(const void *a, const void *b)
{
    const struct part *left = (*(struct job *const *)a)->part;
    const struct part *right = (*(struct job *const *)b)->part;
    if (left->size != right->size)
        return left->size > right->size ? -1 : 1;
    return (left > right) - (left < right);
}

struct buffer *workers_generate(struct arena *arena, struct module *m,
                                const struct llvm_settings *settings, part_vec parts,
                                const struct gate_options *options)
{
    struct job *jobs = NEW_ARRAY(arena, struct job, parts.count);
    struct buffer *outputs = NEW_ARRAY(arena, struct buffer, parts.count);
    struct queue queue = {.m = m,
                          .settings = settings,
                          .options = options,
                          .order = NEW_ARRAY(arena, struct job *, parts.count),
                          .count = parts.count,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .progressed = PTHREAD_COND_INITIALIZER};
    for (uint32_t i = 0; i < parts.count; i++) {
        jobs[i] = (struct job){.queue = &queue, .part = &parts.items[i]};
        queue.order[i] = &jobs[i];
        arena_defer(arena, free_job, &jobs[i]);
    }
    qsort(queue.order, parts.count, sizeof(struct job *), larger_first);

    uint32_t threads = count_threads(options->threads, parts.count);
    if (!run_all(&queue, NEW_ARRAY(arena, pthread_t, threads), threads))
        module_fail(m, GATE_ERROR_CANCELLED, "the compile was cancelled");
    /* Every part before one that failed has been taken, so the error is the same on any run. */
    for (uint32_t i = 0; i < parts.count; i++) {
        if (queue.order[i]->error.code != GATE_OK)
            error_copy(&m->error, &queue.order[i]->error);
        outputs[i] = jobs[i].output;
    }
    return module_failed(m) ? NULL : outputs;
}
