/* Reads a section of LLVM's stack maps, version 3: any number of them, each aligned to 8 bytes. */
#ifndef LIBGATE_RT_SECTION_H
#define LIBGATE_RT_SECTION_H

#include "rt/maps.h"

typedef void call_visitor(void *context, uintptr_t return_address, struct mapped_call call);

/* Visits each call. False if the section is malformed, perhaps after some visits. */
bool section_visit(const void *bytes, size_t size, call_visitor *visit, void *context);

#endif
