/* Shared libraries: the one that holds this code, and others to be loaded. */
#ifndef LIBGATE_HOST_LIBRARY_H
#define LIBGATE_HOST_LIBRARY_H

#include <limits.h>
#include <stdbool.h>

enum {
    HOST_PATH_SIZE = PATH_MAX
};

/* The folder of the library that holds this code, with links followed. False if it is in a program.
 */
bool host_own_folder(char folder[static HOST_PATH_SIZE]);
bool host_has_file(const char *path);
/* Loads a library for good, and gives the address of one of its exports. NULL on failure, and then
 * `*fault` says why until the thread's next call of the dynamic linker. */
const void *host_load_library(const char *path, const char *export, const char **fault);

#endif
