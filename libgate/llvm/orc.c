/* One LLJIT, used for its object layer alone.
 *
 * One lock covers each link, which is short beside the compile before it. That keeps ORC's work on
 * the calling thread and gives its error reporter one owner. LLVM-C cannot remove a dylib, so
 * emptied ones are used again. */
#include "llvm/orc.h"

#include "llvm/machine.h"

#include <llvm-c/Core.h>
#include <llvm-c/LLJIT.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Sweeping the names takes time in proportion to all of them, so it waits for this many removals
 * and for as many as there are dylibs. */
enum {
    REMOVALS_PER_SWEEP = 256
};

struct dylib {
    struct orc *orc;
    LLVMOrcJITDylibRef ref;
    struct dylib *next_spare;
};

struct orc {
    pthread_mutex_t lock;
    LLVMOrcLLJITRef jit;
    LLVMOrcExecutionSessionRef session;
    struct error *error; /* of the link under way, or NULL */
    struct dylib *spares;
    size_t dylib_count;
    size_t removals;
};

/* Consumes a result of ORC's. True if it is a success. */
static bool check(struct orc *orc, LLVMErrorRef result)
{
    if (!result)
        return true;
    char *message = LLVMGetErrorMessage(result);
    if (orc->error)
        error_set(orc->error, GATE_ERROR_BACKEND, "cannot link: %s", message);
    LLVMDisposeErrorMessage(message);
    return false;
}

static void report(void *orc, LLVMErrorRef result)
{
    check(orc, result);
}

static void free_orc(void *resource)
{
    struct orc *orc = resource;
    if (orc->jit)
        check(orc, LLVMOrcDisposeLLJIT(orc->jit));
    for (struct dylib *dylib; (dylib = orc->spares);) {
        orc->spares = dylib->next_spare;
        free(dylib);
    }
    pthread_mutex_destroy(&orc->lock);
}

struct orc *orc_new(struct arena *arena)
{
    struct orc *orc = NEW(arena, struct orc);
    pthread_mutex_init(&orc->lock, NULL);
    arena_defer(arena, free_orc, orc);
    return orc;
}

static bool start(struct orc *orc)
{
    if (orc->jit)
        return true;
    llvm_initialize();
    if (!check(orc, LLVMOrcCreateLLJIT(&orc->jit, NULL)))
        return false;
    orc->session = LLVMOrcLLJITGetExecutionSession(orc->jit);
    LLVMOrcExecutionSessionSetErrorReporter(orc->session, report, orc);
    return true;
}

static struct dylib *take_dylib(struct orc *orc)
{
    struct dylib *dylib = orc->spares;
    if (dylib) {
        orc->spares = dylib->next_spare;
        return dylib;
    }
    if (!(dylib = malloc(sizeof *dylib))) {
        error_out_of_memory(orc->error);
        return NULL;
    }
    char name[32];
    snprintf(name, sizeof name, "unit %zu", orc->dylib_count++);
    *dylib =
        (struct dylib){orc, LLVMOrcExecutionSessionCreateBareJITDylib(orc->session, name), NULL};
    return dylib;
}

static void return_dylib(void *resource)
{
    struct dylib *dylib = resource;
    struct orc *orc = dylib->orc;
    pthread_mutex_lock(&orc->lock);
    check(orc, LLVMOrcJITDylibClear(dylib->ref));
    dylib->next_spare = orc->spares;
    orc->spares = dylib;
    if (++orc->removals >= REMOVALS_PER_SWEEP + orc->dylib_count) {
        LLVMOrcSymbolStringPoolClearDeadEntries(
            LLVMOrcExecutionSessionGetSymbolStringPool(orc->session));
        orc->removals = 0;
    }
    pthread_mutex_unlock(&orc->lock);
}

/* A link in ORC's terms. The arrays are made before the lock is taken, since that can escape. */
struct request {
    struct orc *orc;
    struct orc_link *link;
    LLVMOrcCSymbolMapPair *imports;
    LLVMOrcCLookupSetElement *wanted;
    bool is_answered;
};

static bool define_imports(const struct request *request, LLVMOrcJITDylibRef dylib)
{
    const orc_symbol_vec *imports = &request->link->imports;
    if (!imports->count)
        return true;
    for (uint32_t i = 0; i < imports->count; i++)
        request->imports[i] = (LLVMOrcCSymbolMapPair){
            LLVMOrcExecutionSessionIntern(request->orc->session, imports->items[i].name),
            {(uintptr_t)imports->items[i].address, {LLVMJITSymbolGenericFlagsExported, 0}}};
    LLVMOrcMaterializationUnitRef unit = LLVMOrcAbsoluteSymbols(request->imports, imports->count);
    if (check(request->orc, LLVMOrcJITDylibDefine(dylib, unit)))
        return true;
    LLVMOrcDisposeMaterializationUnit(unit);
    return false;
}

static int compare_names(const void *a, const void *b)
{
    uintptr_t left = (uintptr_t)((const LLVMOrcCSymbolMapPair *)a)->Name;
    uintptr_t right = (uintptr_t)((const LLVMOrcCSymbolMapPair *)b)->Name;
    return (left > right) - (left < right);
}

static void take_answer(LLVMErrorRef result, LLVMOrcCSymbolMapPairs pairs, size_t count,
                        void *context)
{
    struct request *request = context;
    if (!(request->is_answered = check(request->orc, result)))
        return;
    qsort(pairs, count, sizeof *pairs, compare_names);
    for (uint32_t i = 0; i < request->link->wanted.count; i++) {
        LLVMOrcCSymbolMapPair key = {.Name = request->wanted[i].Name};
        const LLVMOrcCSymbolMapPair *pair =
            bsearch(&key, pairs, count, sizeof *pairs, compare_names);
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        request->link->wanted.items[i].address = (void *)(uintptr_t)pair->Sym.Address;
    }
}

/* The lookup is what makes ORC link. */
static bool look_up(struct request *request, LLVMOrcJITDylibRef dylib)
{
    const orc_symbol_vec *wanted = &request->link->wanted;
    for (uint32_t i = 0; i < wanted->count; i++)
        request->wanted[i] = (LLVMOrcCLookupSetElement){
            LLVMOrcExecutionSessionIntern(request->orc->session, wanted->items[i].name),
            LLVMOrcSymbolLookupFlagsRequiredSymbol};
    LLVMOrcCJITDylibSearchOrderElement order = {dylib, LLVMOrcJITDylibLookupFlagsMatchAllSymbols};
    LLVMOrcExecutionSessionLookup(request->orc->session, LLVMOrcLookupKindStatic, &order, 1,
                                  request->wanted, wanted->count, take_answer, request);
    return request->is_answered;
}

static bool add_object(const struct request *request, LLVMOrcJITDylibRef dylib)
{
    LLVMMemoryBufferRef buffer = LLVMCreateMemoryBufferWithMemoryRangeCopy(
        request->link->bytes, request->link->size, "unit");
    return check(request->orc, LLVMOrcLLJITAddObjectFile(request->orc->jit, dylib, buffer));
}

bool orc_link(struct orc *orc, struct orc_link *link, struct error *error)
{
    if (!link->wanted.count)
        return true;
    struct request request = {
        .orc = orc,
        .link = link,
        .imports = NEW_ARRAY(link->scratch, LLVMOrcCSymbolMapPair, link->imports.count),
        .wanted = NEW_ARRAY(link->scratch, LLVMOrcCLookupSetElement, link->wanted.count)};
    pthread_mutex_lock(&orc->lock);
    orc->error = error;
    struct dylib *dylib = start(orc) ? take_dylib(orc) : NULL;
    bool is_linked = dylib && define_imports(&request, dylib->ref) &&
                     add_object(&request, dylib->ref) && look_up(&request, dylib->ref);
    orc->error = NULL;
    pthread_mutex_unlock(&orc->lock);
    if (dylib)
        arena_defer(link->owner, return_dylib, dylib);
    return is_linked;
}
