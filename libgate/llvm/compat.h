/* Every difference between the supported versions of LLVM. */
#ifndef LIBGATE_LLVM_COMPAT_H
#define LIBGATE_LLVM_COMPAT_H

#include <llvm-c/Core.h>

/* The attribute memory(read): two bits for each kind of location, of which there are more by now.
 */
enum {
#if GATE_LLVM_MAJOR >= 22
    COMPAT_MEMORY_READ = 0x555
#elif GATE_LLVM_MAJOR == 21
    COMPAT_MEMORY_READ = 0x55
#else
    COMPAT_MEMORY_READ = 0x15
#endif
};

/* Which versions need a repair. Its file has the reason. */
enum {
    COMPAT_SLOTS_NEED_LIFETIMES = GATE_LLVM_MAJOR >= 22,
    COMPAT_WRAP_CHECKS_ARE_MERGED = GATE_LLVM_MAJOR >= 20,
    COMPAT_SELECTED_COUNTERS_WRAP = GATE_LLVM_MAJOR >= 20,
    COMPAT_UNIFORMITY_IS_EXPONENTIAL = GATE_LLVM_MAJOR >= 21,
    COMPAT_SLP_PADS_WITH_ARITHMETIC = GATE_LLVM_MAJOR >= 22,
    COMPAT_ROTATION_NEEDS_FENCE = GATE_LLVM_MAJOR < 22,
    COMPAT_MASKED_TAKES_ALIGNMENT = GATE_LLVM_MAJOR < 22, /* as an operand; later, an attribute */
};

/* The value of a switch's case, by its successor's index, which counts from 1. */
static inline LLVMValueRef compat_switch_case_value(LLVMValueRef instruction, unsigned successor)
{
#if GATE_LLVM_MAJOR >= 22
    return LLVMGetSwitchCaseValue(instruction, successor);
#else
    return LLVMGetOperand(instruction, 2 * successor);
#endif
}

#endif
