/* <gate/import.h> */
#include "api/boundary.h"
#include "base/file.h"
#include "driver/llvm_loader.h"

#include <gate/import.h>
#include <string.h>

static bool import(struct module *m, const char *bytes, size_t size, const char *target)
{
    const struct llvm_module *llvm = llvm_load("reading LLVM IR", &m->error);
    return llvm && llvm->import(m, bytes, size, target);
}

static bool import_bytes(gate_module *m, const void *bytes, size_t size, const char *target)
{
    ENTER_MODULE(m, false);
    m->call = "gate_module_import";
    return boundary_check_array(m, bytes, size, SIZE_MAX) && import(m->ir, bytes, size, target);
}

static bool import_file(gate_module *m, const char *path, const char *target)
{
    ENTER_MODULE(m, false);
    m->call = "gate_module_import_file";
    struct buffer contents = {.arena = arena_new(m->arena)};
    bool ok = boundary_check_name(m, path) && file_read(path, &contents, &m->ir->error) &&
              import(m->ir, contents.bytes, contents.size, target);
    arena_free(contents.arena);
    return ok;
}

gate_module *gate_module_import(const char *name, const void *bytes, size_t size,
                                const char *target)
{
    gate_module *m = boundary_new_module(name);
    import_bytes(m, bytes, size, target);
    return m;
}

gate_module *gate_module_import_file(const char *path, const char *target)
{
    gate_module *m = boundary_new_module(path && !strcmp(path, "-") ? "<stdin>" : path);
    import_file(m, path, target);
    return m;
}
