/* libgate's own passes, as the levels run them. */
#ifndef LIBGATE_OPT_OPTIMIZE_H
#define LIBGATE_OPT_OPTIMIZE_H

#include "ir/module.h"

struct optimize_settings {
    uint32_t level;    /* 0 to 3 */
    bool debug;        /* keep variables and call frames for a debugger */
    bool llvm_follows; /* LLVM's passes run afterwards, so only what saves them time is worth doing
                        */
};

/* The module verifies and its graphs are tidy, before and after. */
void optimize_module(struct module *m, const struct optimize_settings *settings);

#endif
