/* What emit_module.c asks of emit_codegen.c. */
#ifndef LIBGATE_LLVM_EMIT_CODEGEN_H
#define LIBGATE_LLVM_EMIT_CODEGEN_H

#include "llvm/emit/emitter.h"

/* Tells LLVM what the symbols of a finished part ask of the code generator. Records an error for a
 * value that LLVM would not know. */
void emit_codegen_attributes(struct emitter *e);
LLVMThreadLocalMode emit_tls_model(struct emitter *e, symbol_id id);

#endif
