/* The type rules of function bodies. */
#ifndef WASM_VALIDATE_H
#define WASM_VALIDATE_H

#include "reader.h"

/* Refuses the reader's module unless each body in it is valid. */
void validate_functions(struct reader r, struct arena *arena);

#endif
