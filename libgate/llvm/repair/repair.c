/* Every repair, in the order in which they run. Each file says what goes wrong without it. */
#include "llvm/repair/repair.h"

#include "llvm/compat.h"

enum condition {
    WITH_PASSES = 1,     /* only LLVM's passes are at fault, so level 0 goes without */
    WITHOUT_C_RULES = 2, /* a circuit with `c_rules` has promised what LLVM assumes */
    NEVER = 4,           /* this version of LLVM does not have the fault */
};

#define IF(has_fault) ((has_fault) ? 0 : NEVER)

static const struct repair {
    enum repair_stage stage;
    uint32_t conditions;
    void (*run)(struct emitter *e);
} repairs[] = {
    {AFTER_CIRCUIT, 0, repair_split_uneven_stores},
    {AFTER_CIRCUIT, WITHOUT_C_RULES, repair_conceal_slots},
    {AFTER_CIRCUIT, WITHOUT_C_RULES, repair_keep_frames},
    {AFTER_CIRCUIT, 0, repair_escape_for_setjmp},
    {AFTER_CIRCUIT, WITH_PASSES, repair_hide_float_comparisons},
    {AFTER_CIRCUIT, WITHOUT_C_RULES, repair_add_quieting},
    {AFTER_CIRCUIT, 0, repair_keep_subnormals},
    {AFTER_CIRCUIT, 0, repair_round_once},
    {AFTER_CIRCUIT, WITH_PASSES | IF(COMPAT_SLOTS_NEED_LIFETIMES), repair_mark_lifetimes},

    {BEFORE_PASSES, 0, repair_conceal_initializers},
    {BEFORE_PASSES, WITH_PASSES, repair_hide_traps},

    {BEFORE_VECTORIZER, 0, repair_offset_recurrences},
    {BEFORE_VECTORIZER, 0, repair_loop_counts},
    {BEFORE_VECTORIZER, IF(COMPAT_UNIFORMITY_IS_EXPONENTIAL), repair_spare_uniform_chains},

    /* This one simplifies, so it comes while the others still hide what they must. */
    {AFTER_PASSES, WITH_PASSES, repair_reveal_zeros},
    {AFTER_PASSES, 0, repair_reveal_located_values},
    {AFTER_PASSES, 0, repair_remove_quieting},
    {AFTER_PASSES, 0, repair_quiet_rounding},
    {AFTER_PASSES, 0, repair_lower_concealment},
    {AFTER_PASSES, 0, repair_restore_exits},
    {AFTER_PASSES, 0, repair_unpack_lanes},
    {AFTER_PASSES, 0, repair_hide_wrapping_offsets},
    {AFTER_PASSES, 0, repair_add_fences},
    {AFTER_PASSES, 0, repair_fence_comparisons},
    {AFTER_PASSES, 0, repair_avoid_avx512},
    {AFTER_PASSES, 0, repair_compute_atomic_operands},
    {AFTER_PASSES, 0, repair_declare_spoilt_flags},
    {AFTER_PASSES, 0, repair_probe_stacks},
    {AFTER_PASSES, 0, repair_cut_blocks},
    {AFTER_PASSES, 0, repair_spare_wide_joins},
    {AFTER_PASSES, 0, repair_stop_load_store_merging},
};

void repair_run(struct emitter *e, enum repair_stage stage)
{
    uint32_t unmet = NEVER;
    if (e->part->effort == EFFORT_NONE)
        unmet |= WITH_PASSES;
    if (stage == AFTER_CIRCUIT && symbol_at(e->m, e->g->symbol)->flags & GATE_SYMBOL_C_RULES)
        unmet |= WITHOUT_C_RULES;
    for (size_t i = 0; i < COUNT_OF(repairs); i++) {
        if (repairs[i].stage != stage || repairs[i].conditions & unmet)
            continue;
        LLVMSetCurrentDebugLocation2(e->builder, NULL);
        repairs[i].run(e);
    }
}
