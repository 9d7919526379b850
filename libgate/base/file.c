/* A regular file is replaced by writing a new one beside it and renaming that. */
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    READ_STEP = 4096, /* where the size is unknown */
    MOST_LINKS = 40,
    MOST_ATTEMPTS = 1000
};

static bool fail(struct error *error, const char *verb, const char *path, int cause)
{
    const char *reason = strerrordesc_np(cause); /* strerror would follow the host's locale */
    return error_set(error, GATE_ERROR_IO, "cannot %s %s: %s", verb, path,
                     reason ? reason : "Unknown error");
}

struct reading {
    int descriptor;
    int cause;
    struct buffer *contents;
};

static void read_all(void *context)
{
    struct reading *reading = context;
    struct stat status;
    size_t expected = fstat(reading->descriptor, &status) ? 0 : (size_t)status.st_size;
    if (expected > LIMIT_FILE)
        reading->cause = EFBIG;
    for (ssize_t got = 1; got && !reading->cause;) {
        size_t size = reading->contents->size;
        size_t step = size < expected ? expected - size : READ_STEP;
        got = read(reading->descriptor, buffer_add_zeros(reading->contents, step), step);
        if (got < 0 && errno != EINTR)
            reading->cause = errno;
        buffer_truncate(reading->contents, size + (got > 0 ? (size_t)got : 0));
        if (reading->contents->size > LIMIT_FILE)
            reading->cause = EFBIG;
    }
}

bool file_read(const char *path, struct buffer *contents, struct error *error)
{
    bool is_standard = !strcmp(path, "-");
    struct reading reading = {is_standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC), 0,
                              contents};
    if (reading.descriptor < 0)
        return fail(error, "read", path, errno);
    bool had_memory = arena_protect(contents->arena, read_all, &reading);
    if (!is_standard)
        close(reading.descriptor);
    if (!had_memory)
        arena_exhausted(contents->arena);
    if (reading.cause == EFBIG)
        return error_set(error, GATE_ERROR_LIMIT, "cannot read %s: it has more than %d bytes", path,
                         LIMIT_FILE);
    return !reading.cause || fail(error, "read", path, reading.cause);
}

/* The number in /dev/fd/N or /proc/self/fd/N, to which /dev/stdout leads; else -1. */
static int named_descriptor(const char *path)
{
    char digits[10];
    char extra;
    bool is_named = sscanf(path, "/dev/fd/%9[0-9]%c", digits, &extra) == 1 ||
                    sscanf(path, "/proc/self/fd/%9[0-9]%c", digits, &extra) == 1;
    return is_named ? atoi(digits) : -1;
}

/* These return 0 or an errno. */

/* A closed pipe and a file size limit raise signals that would end the host, so they are held back
 * and taken here. */
static int write_all(int descriptor, const char *bytes, size_t size)
{
    sigset_t fatal;
    sigset_t before;
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGPIPE);
    sigaddset(&fatal, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &fatal, &before);
    int cause = 0;
    for (size_t done = 0; done < size && !cause;) {
        ssize_t written = write(descriptor, bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            cause = errno;
    }
    if (cause == EPIPE || cause == EFBIG)
        sigtimedwait(&fatal, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
}

static int write_and_close(int descriptor, const void *bytes, size_t size)
{
    if (descriptor < 0)
        return errno;
    int cause = write_all(descriptor, bytes, size);
    return close(descriptor) && !cause ? errno : cause;
}

static size_t directory_size(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/* Unlike realpath, this follows a link to a file that does not exist yet. It stops at the name of a
 * descriptor. */
static int follow_links(char path[PATH_MAX])
{
    for (int step = 0; step < MOST_LINKS; step++) {
        char target[PATH_MAX];
        ssize_t size = readlink(path, target, sizeof target);
        if (size <= 0 || named_descriptor(path) >= 0)
            return 0;
        size_t kept = target[0] == '/' ? 0 : directory_size(path);
        if (kept + (size_t)size >= PATH_MAX)
            return ENAMETOOLONG;
        memcpy(path + kept, target, (size_t)size);
        path[kept + (size_t)size] = '\0';
    }
    return ELOOP;
}

/* `old` is the file that is there, or NULL. */
static int replace(const char *path, const struct stat *old, const void *bytes, size_t size)
{
    /* mkstemp would ignore the umask, which cannot be read without a race. */
    mode_t mode = old ? old->st_mode & 0777 : 0666;
    char temporary[PATH_MAX + 32];
    int descriptor = -1;
    for (int attempt = 0; descriptor < 0; attempt++) {
        snprintf(temporary, sizeof temporary, "%.*s.gate-%d-%d", (int)directory_size(path), path,
                 (int)getpid(), attempt);
        descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor < 0 && (errno != EEXIST || attempt == MOST_ATTEMPTS))
            return errno;
    }
    if (old)
        fchmod(descriptor, mode); /* what the umask took; some file systems refuse */
    int cause = write_and_close(descriptor, bytes, size);
    if (!cause && rename(temporary, path))
        cause = errno;
    if (cause)
        unlink(temporary);
    return cause;
}

static int write_named(const char *given_path, const void *bytes, size_t size)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s", given_path) >= PATH_MAX)
        return ENAMETOOLONG;
    int cause = follow_links(path);
    if (cause)
        return cause;
    if (named_descriptor(path) >= 0)
        return write_all(named_descriptor(path), bytes, size);
    struct stat status;
    bool exists = !stat(given_path, &status);
    if (exists && !S_ISREG(status.st_mode))
        return write_and_close(open(given_path, O_WRONLY | O_CLOEXEC), bytes, size);
    return replace(path, exists ? &status : NULL, bytes, size);
}

bool file_write(const char *path, const void *bytes, size_t size, struct error *error)
{
    bool is_standard = !strcmp(path, "-");
    int cause =
        is_standard ? write_all(STDOUT_FILENO, bytes, size) : write_named(path, bytes, size);
    return !cause || fail(error, "write", is_standard ? "standard output" : path, cause);
}
