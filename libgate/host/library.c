/* What the dynamic linker knows and does. */
#include "host/library.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The library's name may be relative to a folder that the process has since left. Its origin is
 * not.
 */
bool host_own_folder(char folder[static HOST_PATH_SIZE])
{
    struct link_map *map;
    char path[2 * HOST_PATH_SIZE];
    if (!dladdr1((void *)host_own_folder, &(Dl_info){0}, (void **)&map, RTLD_DL_LINKMAP) ||
        !*map->l_name || dlinfo(map, RTLD_DI_ORIGIN, folder))
        return false;
    snprintf(path, sizeof path, "%s/%s", folder, basename(map->l_name));
    char *real = realpath(path, NULL);
    if (real)
        snprintf(folder, HOST_PATH_SIZE, "%.*s", (int)(strrchr(real, '/') - real), real);
    free(real);
    return true;
}

bool host_has_file(const char *path)
{
    return !access(path, F_OK);
}

const void *host_load_library(const char *path, const char *export, const char **fault)
{
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    const void *address = library ? dlsym(library, export) : NULL;
    *fault = address ? NULL : dlerror();
    return address;
}
