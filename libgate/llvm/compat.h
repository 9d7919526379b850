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

/* When stores of vectors fill a slot in any but rising order, LLVM 22's scalar replacement may
 * merge them before their values exist. It leaves alone a slot whose lifetime is marked. */
enum {
    COMPAT_SLOTS_NEED_LIFETIMES = GATE_LLVM_MAJOR >= 22
};

/* On x86-64, LLVM 19 rotates a vector by two shifts, of which one is by a whole lane where the
 * count is 0. If it can see that count, it takes the lane to be undefined. */
enum {
    COMPAT_ROTATION_NEEDS_FENCE = GATE_LLVM_MAJOR < 22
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
