/* Reads a section of LLVM's stack maps, version 3: any number of them, each aligned to 8 bytes. */
#ifndef LIBGATE_RT_SECTION_H
#define LIBGATE_RT_SECTION_H

#include "rt/maps.h"

typedef void call_visitor(void *context, uintptr_t return_address, struct mapped_call call);

/* A function is listed like a call that returns to its second byte, where no real one can. */
static inline uintptr_t section_function_key(uintptr_t address)
{
    return address + 1;
}

/* Visits each function and call. False if the section is malformed, perhaps after some visits. */
bool section_visit(const void *bytes, size_t size, call_visitor *visit, void *context);

#endif
