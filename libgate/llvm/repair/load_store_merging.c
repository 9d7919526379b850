/* On ARMv7, LLVM merges loads and stores after it has allocated registers, and looks for a free one
 * to hold the base. It loses track of what is live when it folds away the increment at which its
 * search has stopped, and then takes a register that is in use:
 *
 *     add r5, sp, #44
 *     stm r5, {r1, r2, r3, r4, r7}
 *     str r5, [sp, #40]                    was to store an argument
 *
 * No IR rules that out, and the pass has no switch but an option of the whole process. */
#include "llvm/repair/repair.h"

#include <llvm-c/Support.h>
#include <pthread.h>

static void turn_off(void)
{
    static const char *const arguments[] = {"libgate", "-arm-load-store-opt=false"};
    LLVMParseCommandLineOptions(COUNT_OF(arguments), arguments, "");
}

void repair_stop_load_store_merging(struct emitter *e)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (llvm_has_fault(e, LLVM_MERGES_INTO_LIVE_REGISTERS))
        pthread_once(&once, turn_off);
}
