/* Which of LLVM's passes run, and how hard its code generator works. */
#ifndef LIBGATE_LLVM_PASSES_H
#define LIBGATE_LLVM_PASSES_H

#include "base/error.h"

#include <stdint.h>

/* The first four are the levels. */
enum effort {
    EFFORT_NONE,
    EFFORT_QUICK,
    EFFORT_FULL,
    EFFORT_AGGRESSIVE,
    EFFORT_WITHOUT_LOOPS, /* see effort.c */
};

struct LLVMOpaqueModule;
struct LLVMOpaqueTargetMachine;

/* A pipeline is run in two halves, so that a repair can come between them. */
struct passes {
    const char *scalar; /* NULL if there are no passes */
    const char *vector; /* from the loop vectoriser on */
    const char *vector_without_slp;
    uint32_t codegen_level;
};

const struct passes *passes_of(enum effort effort);
/* Runs passes that are named as for `opt`. */
bool passes_run(struct LLVMOpaqueModule *module, struct LLVMOpaqueTargetMachine *machine,
                const char *passes, struct error *error);

#endif
