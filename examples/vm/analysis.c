/* Two data-flow analyses, each repeated until nothing changes: liveness backwards, and then forms
 * forwards. Where two forms meet, the register is boxed. */
#include "analysis.h"

#include <stdlib.h>

static uint64_t bit(uint32_t r)
{
    return UINT64_C(1) << r;
}

uint64_t registers_read(const struct instruction *pc)
{
    uint64_t following = pc->k > 0 && pc->k < MAX_REGISTERS ? (bit((uint32_t)pc->k) - 1) << 1 : 0;
    switch (pc->op) {
    case OP_UNLESS:
    case OP_THROW:
    case OP_RETURN:
    case OP_CATCH:
        return bit(pc->a);
    case OP_MOVE:
    case OP_READ:
    case OP_DEFINE:
    case OP_PRINT:
        return bit(pc->b);
    case OP_CALL:
    case OP_RECORD:
        return (following | (pc->op == OP_CALL)) << pc->a;
    case OP_WRITE:
        return bit(pc->a) | bit(pc->b);
    case OP_PUT:
        return bit(pc->a) | bit(pc->b) | bit(pc->c);
    default:
        return pc->op >= OP_ADD ? bit(pc->b) | bit(pc->c) : 0;
    }
}

static bool may_throw_here(const struct instruction *pc)
{
    return pc->catcher && (pc->op == OP_THROW || pc->op >= OP_CALL);
}

/* Lists how far on control may go when nothing is thrown, and gives the count. */
static int find_successors(const struct instruction *pc, int distances[2])
{
    distances[0] = pc->op == OP_JUMP || is_loop(pc) ? pc->k : 1;
    distances[1] = pc->k;
    return pc->op == OP_THROW || pc->op == OP_RETURN ? 0 : pc->op == OP_UNLESS ? 2 : 1;
}

static bool update_live(const struct instruction *pc, struct point *point)
{
    int distances[2];
    uint64_t live = 0;
    for (int i = find_successors(pc, distances); i--;)
        live |= point[distances[i]].live;
    if (gives_result(pc->op))
        live &= ~bit(pc->a);
    if (may_throw_here(pc))
        live |= point[pc->catcher].live & ~bit(pc[pc->catcher].a);
    live |= registers_read(pc);
    bool has_grown = live != point->live;
    point->live = live;
    return has_grown;
}

static bool is_double(enum form form, uint8_t seen)
{
    return form == FORM_DOUBLE || (form == FORM_BOXED && seen == SEEN_DOUBLE);
}

static enum strategy choose_strategy(const struct instruction *pc, const struct point *point,
                                     struct feedback seen, bool has_feedback)
{
    if (seen.misses == MOST_MISSES || pc->op == OP_ENTER || ((seen.b | seen.c) & SEEN_OTHER))
        return STRATEGY_GENERAL;
    if (pc->op >= OP_ADD && pc->op <= OP_SQRT) {
        if (pc->op == OP_DIVIDE || pc->op == OP_SQRT || is_double(point->forms[pc->b], seen.b) ||
            is_double(point->forms[pc->c], seen.c))
            return STRATEGY_DOUBLES;
        return seen.b ? STRATEGY_GENERAL : STRATEGY_GUARDED;
    }
    bool needs_cache = pc->op == OP_CALL || pc->op == OP_READ || pc->op == OP_WRITE;
    if (needs_cache && !pc->data)
        return has_feedback ? STRATEGY_LEAVE : STRATEGY_GENERAL;
    return needs_cache || pc->op == OP_AT || pc->op == OP_PUT ? STRATEGY_GUARDED : STRATEGY_GENERAL;
}

enum form result_form(const struct instruction *pc, const struct point *point)
{
    if (pc->op == OP_MOVE)
        return point->forms[pc->b];
    if (pc->op == OP_CONSTANT && TAG_OF(pc->data) <= TAG_INTEGER)
        return TAG_OF(pc->data) == TAG_INTEGER ? FORM_INTEGER : FORM_DOUBLE;
    if (pc->op == OP_SAME || pc->op == OP_LESS)
        return FORM_TRUTH;
    if (pc->op < OP_ADD || pc->op > OP_SQRT || point->strategy == STRATEGY_GENERAL)
        return FORM_BOXED;
    return point->strategy == STRATEGY_DOUBLES ? FORM_DOUBLE : FORM_INTEGER;
}

/* Brings forms to a point, with `changed` in another. Whether that has taught it anything. */
static bool flow(struct point *to, const uint8_t *forms, int changed, enum form form)
{
    bool has_learnt = !to->is_reached;
    for (int r = 0; r < MAX_REGISTERS; r++) {
        uint8_t brought = !(to->live >> r & 1) ? FORM_BOXED : r == changed ? form : forms[r];
        uint8_t met = !to->is_reached || to->forms[r] == brought ? brought : FORM_BOXED;
        has_learnt |= met != to->forms[r];
        to->forms[r] = met;
    }
    to->is_reached = true;
    return has_learnt;
}

static bool update_forms(const struct instruction *pc, struct point *point)
{
    int distances[2];
    bool has_learnt = false;
    if (point->strategy == STRATEGY_LEAVE)
        return false;
    for (int i = find_successors(pc, distances); i--;)
        has_learnt |= flow(point + distances[i], point->forms, gives_result(pc->op) ? pc->a : -1,
                           result_form(pc, point));
    if (may_throw_here(pc))
        has_learnt |= flow(point + pc->catcher, point->forms, pc[pc->catcher].a, FORM_BOXED);
    return has_learnt;
}

struct point *analyze(const struct vm *vm, const struct function *f, bool has_feedback)
{
    const struct instruction *code = &vm->code[f->start];
    struct point *points = calloc(f->length, sizeof *points);
    if (!points)
        vm_fail("out of memory");
    for (bool goes_on = true; goes_on;) {
        goes_on = false;
        for (uint32_t i = f->length; i--;)
            goes_on |= update_live(&code[i], &points[i]);
    }
    points[0].is_reached = true;
    for (bool goes_on = true; goes_on;) {
        goes_on = false;
        for (uint32_t i = 0; i < f->length; i++) {
            points[i].strategy =
                choose_strategy(&code[i], &points[i], vm->feedback[f->start + i], has_feedback);
            goes_on |= points[i].is_reached && update_forms(&code[i], &points[i]);
        }
    }
    return points;
}
