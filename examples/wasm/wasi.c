/* The system calls. Every address comes from the guest, so each goes through `reach`. The numbers
 * and layouts are those of wasi-libc's <wasi/api.h>. */
#include "wasi.h"

#include <errno.h>
#include <string.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

enum status {
    SUCCESS = 0,
    AGAIN = 6,
    BAD_DESCRIPTOR = 8,
    BAD_ADDRESS = 21,
    INTERRUPTED = 27,
    INVALID = 28,
    INPUT_OUTPUT = 29,
    NO_SPACE = 51,
    NOT_IMPLEMENTED = 52,
    BROKEN_PIPE = 64,
    NOT_SEEKABLE = 70
};

enum {
    MAX_BUFFERS = 64 /* of one read or write, which may always do less than it is asked */
};

struct call {
    struct wasi *wasi;
    const struct memory *memory;
    const union value *arguments;
};

/* The host's address for so many of the guest's bytes, or NULL. */
static void *reach(const struct call *call, uint64_t address, uint64_t size)
{
    const struct memory *memory = call->memory;
    return memory && is_within(address, size, memory->size) ? memory->base + address : NULL;
}

static enum status put(const struct call *call, uint64_t address, const void *bytes, size_t size)
{
    void *place = reach(call, address, size);
    if (!place)
        return BAD_ADDRESS;
    memcpy(place, bytes, size);
    return SUCCESS;
}

static enum status put_u32(const struct call *call, uint64_t address, uint32_t number)
{
    return put(call, address, &number, sizeof number);
}

static enum status put_sizes(const struct call *call, char **strings)
{
    uint32_t count = 0, bytes = 0;
    while (strings[count])
        bytes += strlen(strings[count++]) + 1;
    enum status status = put_u32(call, call->arguments[0].i32, count);
    return status ? status : put_u32(call, call->arguments[1].i32, bytes);
}

static enum status args_sizes_get(const struct call *call)
{
    return put_sizes(call, call->wasi->arguments);
}

static enum status environ_sizes_get(const struct call *call)
{
    return put_sizes(call, (char *[]){NULL});
}

static enum status args_get(const struct call *call)
{
    uint64_t pointer = call->arguments[0].i32, text = call->arguments[1].i32;
    for (char **argument = call->wasi->arguments; *argument; argument++) {
        size_t size = strlen(*argument) + 1;
        if (put_u32(call, pointer, text) || put(call, text, *argument, size))
            return BAD_ADDRESS;
        pointer += sizeof(uint32_t);
        text += size;
    }
    return SUCCESS;
}

static enum status ask_clock(const struct call *call, int ask(clockid_t, struct timespec *),
                             uint32_t address)
{
    static const clockid_t clocks[] = {CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID,
                                       CLOCK_THREAD_CPUTIME_ID};
    uint32_t clock = call->arguments[0].i32;
    struct timespec time;
    if (clock >= COUNT_OF(clocks) || ask(clocks[clock], &time))
        return INVALID;
    uint64_t nanoseconds = time.tv_sec * UINT64_C(1000000000) + time.tv_nsec;
    return put(call, address, &nanoseconds, sizeof nanoseconds);
}

static enum status clock_res_get(const struct call *call)
{
    return ask_clock(call, clock_getres, call->arguments[1].i32);
}

static enum status clock_time_get(const struct call *call)
{
    return ask_clock(call, clock_gettime, call->arguments[2].i32);
}

/* Whether the first argument is a standard stream that the guest has not closed. */
static bool is_open(const struct call *call)
{
    uint32_t descriptor = call->arguments[0].i32;
    return descriptor < COUNT_OF(call->wasi->is_closed) && !call->wasi->is_closed[descriptor];
}

static enum status status_of(int error)
{
    switch (error) {
    case EAGAIN:
        return AGAIN;
    case EBADF:
        return BAD_DESCRIPTOR;
    case EINTR:
        return INTERRUPTED;
    case ENOSPC:
        return NO_SPACE;
    case EPIPE:
        return BROKEN_PIPE;
    default:
        return INPUT_OUTPUT;
    }
}

static enum status transfer(const struct call *call, bool is_reading)
{
    uint32_t descriptor = call->arguments[0].i32, count = call->arguments[2].i32;
    if (!is_open(call) || is_reading != (descriptor == STDIN_FILENO))
        return BAD_DESCRIPTOR;
    struct {
        uint32_t address, size;
    } buffer;
    const uint8_t *list = reach(call, call->arguments[1].i32, count * sizeof buffer);
    if (!list || !reach(call, call->arguments[3].i32, sizeof(uint32_t)))
        return BAD_ADDRESS;

    struct iovec buffers[MAX_BUFFERS];
    int used = 0;
    for (uint32_t i = 0; i < count && used < MAX_BUFFERS; i++) {
        memcpy(&buffer, list + i * sizeof buffer, sizeof buffer);
        buffers[used] = (struct iovec){reach(call, buffer.address, buffer.size), buffer.size};
        if (!buffers[used].iov_base)
            return BAD_ADDRESS;
        used += buffer.size > 0;
    }
    ssize_t done = (is_reading ? readv : writev)(descriptor, buffers, used);
    return done < 0 ? status_of(errno) : put_u32(call, call->arguments[3].i32, done);
}

static enum status fd_read(const struct call *call)
{
    return transfer(call, true);
}

static enum status fd_write(const struct call *call)
{
    return transfer(call, false);
}

/* The stream stays open for the host. */
static enum status fd_close(const struct call *call)
{
    if (!is_open(call))
        return BAD_DESCRIPTOR;
    call->wasi->is_closed[call->arguments[0].i32] = true;
    return SUCCESS;
}

static enum status fd_fdstat_get(const struct call *call)
{
    enum {
        UNKNOWN = 0,
        CHARACTER_DEVICE = 2,
        MAY_READ = 1 << 1,
        MAY_WRITE = 1 << 6
    };
    uint32_t descriptor = call->arguments[0].i32;
    if (!is_open(call))
        return BAD_DESCRIPTOR;
    uint64_t words[3] = {isatty(descriptor) ? CHARACTER_DEVICE : UNKNOWN,
                         descriptor == STDIN_FILENO ? MAY_READ : MAY_WRITE};
    return put(call, call->arguments[1].i32, words, sizeof words);
}

static enum status not_seekable(const struct call *call)
{
    return is_open(call) ? NOT_SEEKABLE : BAD_DESCRIPTOR;
}

/* The calls that have no function give a fixed answer. A C program that could open a file imports
 * them, and must still link. */
static const struct system_call {
    const char *name, *signature;
    enum status (*function)(const struct call *call);
    enum status answer;
} system_calls[] = {
    {"args_get", "ii:i", .function = args_get},
    {"args_sizes_get", "ii:i", .function = args_sizes_get},
    {"clock_res_get", "ii:i", .function = clock_res_get},
    {"clock_time_get", "iIi:i", .function = clock_time_get},
    {"environ_get", "ii:i", .answer = SUCCESS},
    {"environ_sizes_get", "ii:i", .function = environ_sizes_get},
    {"fd_advise", "iIIi:i", .answer = NOT_IMPLEMENTED},
    {"fd_allocate", "iII:i", .answer = NOT_IMPLEMENTED},
    {"fd_close", "i:i", .function = fd_close},
    {"fd_datasync", "i:i", .answer = NOT_IMPLEMENTED},
    {"fd_fdstat_get", "ii:i", .function = fd_fdstat_get},
    {"fd_fdstat_set_flags", "ii:i", .answer = NOT_IMPLEMENTED},
    {"fd_fdstat_set_rights", "iII:i", .answer = NOT_IMPLEMENTED},
    {"fd_filestat_get", "ii:i", .answer = NOT_IMPLEMENTED},
    {"fd_filestat_set_size", "iI:i", .answer = NOT_IMPLEMENTED},
    {"fd_filestat_set_times", "iIIi:i", .answer = NOT_IMPLEMENTED},
    {"fd_pread", "iiiIi:i", .function = not_seekable},
    {"fd_prestat_dir_name", "iii:i", .answer = BAD_DESCRIPTOR},
    {"fd_prestat_get", "ii:i", .answer = BAD_DESCRIPTOR},
    {"fd_pwrite", "iiiIi:i", .function = not_seekable},
    {"fd_read", "iiii:i", .function = fd_read},
    {"fd_readdir", "iiiIi:i", .answer = BAD_DESCRIPTOR},
    {"fd_renumber", "ii:i", .answer = NOT_IMPLEMENTED},
    {"fd_seek", "iIii:i", .function = not_seekable},
    {"fd_sync", "i:i", .answer = NOT_IMPLEMENTED},
    {"fd_tell", "ii:i", .function = not_seekable},
    {"fd_write", "iiii:i", .function = fd_write},
    {"path_create_directory", "iii:i", .answer = BAD_DESCRIPTOR},
    {"path_filestat_get", "iiiii:i", .answer = BAD_DESCRIPTOR},
    {"path_filestat_set_times", "iiiiIIi:i", .answer = BAD_DESCRIPTOR},
    {"path_link", "iiiiiii:i", .answer = BAD_DESCRIPTOR},
    {"path_open", "iiiiiIIii:i", .answer = BAD_DESCRIPTOR},
    {"path_readlink", "iiiiii:i", .answer = BAD_DESCRIPTOR},
    {"path_remove_directory", "iii:i", .answer = BAD_DESCRIPTOR},
    {"path_rename", "iiiiii:i", .answer = BAD_DESCRIPTOR},
    {"path_symlink", "iiiii:i", .answer = BAD_DESCRIPTOR},
    {"path_unlink_file", "iii:i", .answer = BAD_DESCRIPTOR},
    {"poll_oneoff", "iiii:i", .answer = NOT_IMPLEMENTED},
    {"proc_raise", "i:i", .answer = NOT_IMPLEMENTED},
    {"random_get", "ii:i", .answer = NOT_IMPLEMENTED},
    {"sched_yield", ":i", .answer = SUCCESS},
    {"sock_accept", "iii:i", .answer = BAD_DESCRIPTOR},
    {"sock_recv", "iiiiii:i", .answer = BAD_DESCRIPTOR},
    {"sock_send", "iiiii:i", .answer = BAD_DESCRIPTOR},
    {"sock_shutdown", "ii:i", .answer = BAD_DESCRIPTOR},
};

struct binding {
    struct function function;
    struct wasi *wasi;
    const struct system_call *system_call;
};

static bool make_call(void *user, struct memory *memory, union value *values)
{
    const struct binding *binding = user;
    const struct system_call *system_call = binding->system_call;
    struct call call = {binding->wasi, memory, values};
    values[0].i32 = system_call->function ? system_call->function(&call) : system_call->answer;
    return true;
}

static bool proc_exit(void *user, struct memory *memory, union value *values)
{
    (void)memory;
    ((struct binding *)user)->wasi->status = values[0].i32;
    return false;
}

bool wasi_resolve(void *user, const struct link *import, struct external *external)
{
    if (!bytes_are(import->module, "wasi_snapshot_preview1"))
        return false;
    struct wasi *wasi = user;
    struct binding *binding = NEW(wasi->arena, struct binding, 1);
    *binding =
        (struct binding){{.signature = "i:", .host = proc_exit, .user = binding}, .wasi = wasi};
    *external = (struct external){KIND_FUNCTION, .function = &binding->function};
    for (size_t i = 0; i < COUNT_OF(system_calls); i++)
        if (bytes_are(import->name, system_calls[i].name)) {
            binding->system_call = &system_calls[i];
            binding->function.signature = system_calls[i].signature;
            binding->function.host = make_call;
            return true;
        }
    return bytes_are(import->name, "proc_exit");
}
