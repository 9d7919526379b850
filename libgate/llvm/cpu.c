/* Asks LLVM what `native` means. */
#include "llvm/cpu.h"

#include "base/buffer.h"
#include "base/words.h"
#include "host/cpu.h"
#include "target/legality.h"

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

/* The legaliser goes by libgate's own list, and LLVM aborts on an instruction that is not in its
 * list. On Arm that comes from /proc/cpuinfo, which may be missing, or an emulator's. */
static const char *with_special_features(struct arena *arena, const struct target *target)
{
    const char *present = host_cpu_features(arena);
    struct buffer features = {.arena = arena};
    buffer_add_text(&features, host_features);
    const char *last = "";
    for (const struct special_instruction *row = target->legality->special_instructions; row->op;
         row++) {
        if (!row->feature || !strcmp(row->feature, last))
            continue;
        last = row->feature;
        if (words_have(present, last, strlen(last)))
            buffer_format(&features, "%s+%s", features.size ? "," : "", last);
    }
    return buffer_text(&features);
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
    *cpu = (struct cpu){target, host_name, with_special_features(arena, target), false};
    return cpu_refine(arena, NULL, features, cpu, error);
}
