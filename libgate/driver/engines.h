/* The passes that give a circuit to another compiler than the one that was asked for. */
#ifndef LIBGATE_DRIVER_ENGINES_H
#define LIBGATE_DRIVER_ENGINES_H

#include "opt/pass.h"

/* Sets `is_huge` if LLVM's time on the circuit would be out of proportion to it. */
bool mark_huge(struct pass *pass);
/* Gives huge circuits to the fast engine where it can take them, and warns of the others. */
bool spare_llvm(struct pass *pass);
/* Gives LLVM what the fast engine declines. */
bool hand_to_llvm(struct pass *pass);

#endif
