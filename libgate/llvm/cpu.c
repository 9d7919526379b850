/* Asks LLVM what `native` means. */
#include "llvm/cpu.h"

#include <llvm-c/TargetMachine.h>
#include <pthread.h>

/* Asking the processor is slow under a hypervisor, so it is done once. */
static char *host_name;
static char *host_features;

static void describe_host(void)
{
    host_name = LLVMGetHostCPUName();
    host_features = LLVMGetHostCPUFeatures();
}

bool llvm_choose_cpu(struct arena *arena, const struct target *target, const char *name,
                     const char *features, struct cpu *cpu, struct error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!cpu_choose(arena, target, name, features, cpu, error))
        return false;
    if (!cpu->is_native)
        return true;
    pthread_once(&once, describe_host);
    *cpu = (struct cpu){target, host_name, host_features, false};
    return cpu_refine(arena, NULL, features, cpu, error);
}
