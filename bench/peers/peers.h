/* The loop of kernel.h by way of other libraries. Each call builds it anew, and checks it. */
#ifndef BENCH_PEERS_H
#define BENCH_PEERS_H

/* Builds and verifies it with LLVM-C, as a new module of a context that lives on. */
void peer_llvm_build(void);

/* One LLJIT, with one context, for this machine's CPU. */
struct lljit;
/* `passes` may be NULL. */
struct lljit *peer_lljit_new(const char *passes, int codegen_level);
void peer_lljit_compile(struct lljit *jit, const char *name);
void peer_lljit_free(struct lljit *jit);

/* With libgccjit, at -O2. */
void peer_gccjit_compile(void);

#endif
