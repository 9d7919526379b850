/* The exits of guards that have a table in place of code. Each is a statepoint that leaves its
 * values where they are, and no-ops that become a call once LLVM has said where that is:
 *
 *         call gate.capture           ; see target/captures.h
 *         jmp exit */
#ifndef LIBGATE_LLVM_CAPTURES_H
#define LIBGATE_LLVM_CAPTURES_H

#include "image/image.h"
#include "target/target.h"

/* LLVM writes the code of gate.capture here, and the tables take its place. */
#define CAPTURES_SECTION ".rodata.gate.captures"
#define LLVM_MAPS_SECTION ".llvm_stackmaps"

/* In a statepoint's id: the low half is an offset from its first value, at which the rest go. */
#define RECORD_IS_CAPTURE (UINT64_C(1) << 33)

/* Moves the captures of one part's object from its stack maps to tables, and writes their calls. */
void captures_resolve(const struct target *target, struct image *part);

#endif
