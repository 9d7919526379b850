/* The LLVM module's one export. */
#include "llvm/llvm.h"

#include "llvm/import/import.h"

#include <stdatomic.h>

static llvm_caller *_Atomic call_through;

static void open_module(llvm_caller *caller)
{
    call_through = caller;
}

struct protected_call {
    struct arena *arena;
    void (*body)(void *context);
    void *context;
    struct error *error;
    bool has_finished;
};

static void run_protected(void *context)
{
    struct protected_call *call = context;
    call->has_finished = arena_protect(call->arena, call->body, call->context);
    if (!call->has_finished)
        error_out_of_memory(call->error);
}

bool llvm_call(struct arena *arena, size_t stack_size, void (*body)(void *context), void *context,
               struct error *error)
{
    struct protected_call call = {arena, body, context, error, false};
    llvm_caller *caller = atomic_load(&call_through); /* gcc 12 would call it with a plain load */
    return caller(stack_size, run_protected, &call, error) && call.has_finished;
}

struct import_call {
    struct module *m;
    const char *bytes;
    size_t size;
    const char *target;
};

static void run_import(void *context)
{
    const struct import_call *call = context;
    import_module(call->m, call->bytes, call->size, call->target);
}

/* LLVM's readers recurse on the nesting of types, constants and metadata. */
static bool import(struct module *m, const char *bytes, size_t size, const char *target)
{
    enum {
        STACK_SIZE = 4 << 20
    };
    struct import_call call = {m, bytes, size, target};
    return llvm_call(m->arena, STACK_SIZE, run_import, &call, &m->error) && !module_failed(m);
}

__attribute__((visibility("default")))
const struct llvm_module gate_llvm_module = {PACKAGE_VERSION, open_module, &llvm_engine, import};
