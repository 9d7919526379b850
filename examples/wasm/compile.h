/* From an instance's module to its code. */
#ifndef WASM_COMPILE_H
#define WASM_COMPILE_H

#include "store.h"

/* Gives code to each function of a linked instance that has none. */
bool compile(struct instance *instance, struct error *error);

#endif
