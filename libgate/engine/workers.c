/* Each part has a tree of arenas and an error to itself, so workers share only the queue. With
 * threads, the caller's own does nothing but report, which keeps callbacks on it and prompt. */
#include "engine/workers.h"

#include "host/process.h"

#include <pthread.h>

struct job {
    const struct work *work;
    uint32_t part;
    struct arena *arena;
    struct error error;
};

struct queue {
    const struct gate_options *options;
    bool is_silent;
    struct job *jobs;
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
    arena_free(job->arena);
    error_clear(&job->error);
}

static void run_protected(void *context)
{
    struct job *job = context;
    job->work->run(job->work->context, job->part, job->arena, &job->error);
}

static void run_job(struct job *job)
{
    job->arena = arena_new_root();
    if (!job->arena || !arena_protect(job->arena, run_protected, job))
        error_out_of_memory(&job->error);
}

/* False if there was nothing left to do. */
static bool run_next(struct queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    bool has_next = !queue->is_stopped && queue->taken < queue->count;
    struct job *job = has_next ? &queue->jobs[queue->taken++] : NULL;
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

static void *run_queue(void *queue)
{
    while (run_next(queue))
        continue;
    return NULL;
}

static bool report(const struct queue *queue, uint32_t done)
{
    const struct gate_options *options = queue->options;
    return !options_cancelled(options) &&
           (!options->progress || queue->is_silent ||
            options->progress(options->progress_data.user, done, queue->count));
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
    while (started < wanted && !pthread_create(&threads[started], NULL, run_queue, queue))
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

bool workers_run(const struct compile *compile, const struct work *work, struct error *error)
{
    struct arena *arena = compile->arena;
    struct queue queue = {.options = compile->options,
                          .is_silent = work->is_silent,
                          .jobs = NEW_ARRAY(arena, struct job, work->count),
                          .count = work->count,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .progressed = PTHREAD_COND_INITIALIZER};
    for (uint32_t i = 0; i < work->count; i++) {
        queue.jobs[i] = (struct job){work, .part = work->order ? work->order[i] : i};
        arena_defer(arena, free_job, &queue.jobs[i]);
    }
    uint32_t threads = count_threads(compile->options->threads, work->count);
    if (!run_all(&queue, NEW_ARRAY(arena, pthread_t, threads), threads))
        error_set(error, GATE_ERROR_CANCELLED, "the compile was cancelled");
    /* Every part before one that failed has been taken, so the error is the same on any run. */
    for (uint32_t i = 0; i < work->count; i++)
        if (queue.jobs[i].error.code != GATE_OK)
            error_copy(error, &queue.jobs[i].error);
    return error->code == GATE_OK;
}

bool workers_report_alone(const struct compile *compile, bool is_done, struct error *error)
{
    const struct gate_options *options = compile->options;
    return !options->progress || options->progress(options->progress_data.user, is_done, 1) ||
           error_set(error, GATE_ERROR_CANCELLED, "the compile was cancelled");
}
