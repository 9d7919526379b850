/* Target machines. One serves one compile at a time, and keeps its tables for the next. */
#include "llvm/machine.h"

#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct machine {
    struct machine *next;
    LLVMTargetMachineRef handle;
    uint32_t target; /* its index */
    uint32_t level;
    bool pic;
    const char *features; /* follows the name */
    char cpu_name[];
};

enum {
    MOST_IDLE = 16
};

/* The lock is taken only within a foreign call, so a fork never finds it held. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct machine *idle; /* the one that was used last comes first */

#define INITIALIZE(name, Backend)                                                                  \
    LLVMInitialize##Backend##TargetInfo();                                                         \
    LLVMInitialize##Backend##Target();                                                             \
    LLVMInitialize##Backend##TargetMC();                                                           \
    LLVMInitialize##Backend##AsmPrinter();                                                         \
    LLVMInitialize##Backend##AsmParser();

/* LLVM's list of targets has no lock, so all are registered before any is looked up. */
static void initialize_all(void)
{
    EACH_TARGET(INITIALIZE)
}

static LLVMTargetMachineRef create_handle(const struct machine_settings *settings)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const char *triple = settings->cpu.target->llvm->triple;
    LLVMTargetRef backend = NULL;
    pthread_once(&once, initialize_all);
    LLVMGetTargetFromTriple(triple, &backend, NULL);
    LLVMTargetMachineRef handle =
        LLVMCreateTargetMachine(backend, triple, settings->cpu.name, settings->cpu.features,
                                (LLVMCodeGenOptLevel)settings->level,
                                settings->pic ? LLVMRelocPIC : LLVMRelocStatic, LLVMCodeModelSmall);
    /* AArch64 would use it at level 0, where it is slower than FastISel and covers less. */
    LLVMSetTargetMachineGlobalISel(handle, false);
    return handle;
}

static struct machine *create_machine(const struct machine_settings *settings)
{
    size_t name_size = strlen(settings->cpu.name) + 1;
    size_t features_size = strlen(settings->cpu.features) + 1;
    struct machine *machine = malloc(sizeof *machine + name_size + features_size);
    if (!machine)
        return NULL;
    *machine = (struct machine){.handle = create_handle(settings),
                                .target = settings->cpu.target->index,
                                .level = settings->level,
                                .pic = settings->pic};
    memcpy(machine->cpu_name, settings->cpu.name, name_size);
    machine->features =
        memcpy(machine->cpu_name + name_size, settings->cpu.features, features_size);
    return machine;
}

static bool suits(const struct machine *machine, const struct machine_settings *settings)
{
    return machine->target == settings->cpu.target->index && machine->level == settings->level &&
           machine->pic == settings->pic && !strcmp(machine->cpu_name, settings->cpu.name) &&
           !strcmp(machine->features, settings->cpu.features);
}

static struct machine *take_idle(const struct machine_settings *settings)
{
    pthread_mutex_lock(&lock);
    struct machine **link = &idle;
    while (*link && !suits(*link, settings))
        link = &(*link)->next;
    struct machine *machine = *link;
    if (machine)
        *link = machine->next;
    pthread_mutex_unlock(&lock);
    return machine;
}

static void give_back(void *resource)
{
    struct machine *machine = resource;
    pthread_mutex_lock(&lock);
    machine->next = idle;
    idle = machine;
    for (int count = 1; machine->next && count < MOST_IDLE; count++)
        machine = machine->next;
    struct machine *oldest = machine->next;
    machine->next = NULL;
    pthread_mutex_unlock(&lock);
    if (oldest)
        LLVMDisposeTargetMachine(oldest->handle);
    free(oldest);
}

LLVMTargetMachineRef llvm_machines_borrow(struct arena *arena,
                                          const struct machine_settings *settings)
{
    struct machine *machine = take_idle(settings);
    if (!machine)
        machine = create_machine(settings);
    if (!machine)
        arena_exhausted(arena);
    arena_defer(arena, give_back, machine);
    return machine->handle;
}
