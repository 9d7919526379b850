/* The float intrinsics that no one gate computes: those of the C library, and the test of a class.
 */
#include "llvm/import/importer.h"

#include <string.h>

/* A call of the C library with scalars. Results that do not fit its own go through pointers. */
struct library_call {
    const char *name;
    gate_id arguments[3];
    uint32_t count;
};

static gate_id call_library(struct importer *im, const struct library_call *call, type_id result)
{
    struct module *m = im->module;
    struct graph *g = im->body.graph;
    if (module_failed(m))
        return 0;
    type_id params[COUNT_OF(call->arguments)] = {0};
    gate_id inputs[COUNT_OF(call->arguments) + 1];
    for (uint32_t i = 0; i < call->count; i++) {
        inputs[i + 1] = call->arguments[i];
        params[i] = graph_type(g, call->arguments[i]);
    }
    type_id signature = type_plain_function(m, result, params, call->count);
    const char *name =
        arena_format(im->body.arena, "%s%s", call->name, params[0] == TYPE_F32 ? "f" : "");
    symbol_id callee = symbol_find(m, name);
    if (callee && symbol_at(m, callee)->linkage == GATE_LINKAGE_INTERNAL)
        return import_refuse(
            im, "a call of the C library's %s beside an internal symbol of that name", name);
    if (!callee) {
        callee = symbol_add(m, GATE_SYMBOL_IMPORT, name, signature);
        bool is_pure = params[call->count - 1] != TYPE_PTR;
        symbol_set_flags(m, callee, GATE_SYMBOL_C_RULES | (is_pure ? GATE_SYMBOL_READNONE : 0));
    }
    inputs[0] = make_address(g, callee);
    return ADD(im, GATE_OP_CALL, .payload = signature, .count = call->count + 1, .inputs = inputs);
}

/* frexp and modf return the first of their two results, and sincos neither. */
static gate_id call_for_pair(struct importer *im, struct library_call call, type_id pair)
{
    struct module *m = im->module;
    struct graph *g = im->body.graph;
    if (!type_is_scalar(m, type_member(m, pair, 0)))
        return import_refuse(im, "llvm.%s of vectors", call.name);
    bool returns_first = strcmp(call.name, "sincos") != 0;
    gate_id slots[2] = {0};
    for (uint32_t i = returns_first; i < 2; i++)
        call.arguments[call.count++] = slots[i] = make_slot(g, type_member(m, pair, i), 0);
    gate_id first = call_library(im, &call, returns_first ? type_member(m, pair, 0) : TYPE_VOID);
    gate_id whole = make_zero(g, pair);
    for (uint32_t i = 0; i < 2; i++)
        whole = make_insert(
            g, whole,
            slots[i] ? ADD(im, GATE_OP_LOAD, type_member(m, pair, i), INPUTS(slots[i])) : first, i);
    return whole;
}

static gate_id call_for_scalar(struct importer *im, struct library_call call, type_id type)
{
    struct module *m = im->module;
    struct graph *g = im->body.graph;
    if (module_failed(m))
        return 0;
    gate_id *last = &call.arguments[call.count - 1];
    if (!strcmp(call.name, "pow") && graph_type(g, *last) != type)
        *last = make_convert(g, GATE_OP_STOF, *last, type);
    if (!strcmp(call.name, "ldexp") && graph_type(g, *last) != TYPE_I32)
        return import_refuse(im, "llvm.ldexp with an exponent other than i32");
    if (type_kind(m, type) != GATE_TYPE_INT)
        return call_library(im, &call, type);
    type_id returned = strncmp(call.name, "ll", 2) ? type_intptr(m) : TYPE_I64;
    return make_resize(g, call_library(im, &call, returned), type, true);
}

gate_id import_library_call(struct importer *im, LLVMValueRef call, const char *name)
{
    struct module *m = im->module;
    struct graph *g = im->body.graph;
    struct library_call whole = {name, .count = LLVMGetNumArgOperands(call)};
    for (uint32_t i = 0; i < whole.count; i++)
        whole.arguments[i] = import_operand(im, call, i);
    type_id type = import_type_of(im, call);
    if (module_failed(m))
        return 0;
    if (type_kind(m, type) == GATE_TYPE_STRUCT)
        return call_for_pair(im, whole, type);
    if (type_kind(m, type) != GATE_TYPE_VECTOR)
        return call_for_scalar(im, whole, type);

    gate_id result = make_zero(g, type);
    for (uint32_t lane = 0; lane < type_at(m, type)->count; lane++) {
        struct library_call part = whole;
        for (uint32_t i = 0; i < whole.count; i++)
            if (type_kind(m, graph_type(g, whole.arguments[i])) == GATE_TYPE_VECTOR)
                part.arguments[i] = make_extract(g, whole.arguments[i], lane);
        result = make_insert(g, result, call_for_scalar(im, part, type_lane(m, type)), lane);
    }
    return result;
}

/* The classes of one sign, in the order of their bit patterns. */
enum {
    CLASS_ZERO,
    CLASS_SUBNORMAL,
    CLASS_NORMAL,
    CLASS_INFINITE,
    CLASS_SIGNALLING,
    CLASS_QUIET,
    CLASS_COUNT
};

/* Whether `bits`, less `sign`, lies in one of the classes of a set. Neighbours make one range. */
static gate_id test_classes(struct graph *g, gate_id bits, uint64_t sign, uint32_t set)
{
    type_id type = graph_type(g, bits);
    uint32_t width = type_at(g->module, type)->bits;
    uint64_t least_normal = UINT64_C(1) << (width == 32 ? 23 : 52);
    uint64_t end = UINT64_C(1) << (width - 1);
    uint64_t infinity = end - least_normal;
    const uint64_t starts[CLASS_COUNT + 1] = {
        0, 1, least_normal, infinity, infinity + 1, infinity + least_normal / 2, end};
    gate_id result = make_zero(g, type_with_lane(g->module, type, TYPE_I1));
    for (uint32_t first = 0, past; first < CLASS_COUNT; first = past + 1) {
        for (past = first; set >> past & 1;)
            past++;
        if (past == first)
            continue;
        gate_id distance =
            make_binary(g, GATE_OP_SUB, bits, make_int(g, type, sign + starts[first]));
        gate_id length = make_int(g, type, starts[past] - starts[first]);
        result = make_binary(g, GATE_OP_OR, result, make_binary(g, GATE_OP_ULT, distance, length));
    }
    return result;
}

gate_id import_float_class(struct importer *im, LLVMValueRef call)
{
    /* The bit of llvm.is.fpclass's mask for each class, positive and negative. */
    static const uint8_t mask_bits[2][CLASS_COUNT] = {{6, 7, 8, 9, 0, 1}, {5, 4, 3, 2, 0, 1}};
    struct module *m = im->module;
    struct graph *g = im->body.graph;
    gate_id value = import_operand(im, call, 0);
    if (!value)
        return 0;
    uint64_t mask = LLVMConstIntGetZExtValue(LLVMGetOperand(call, 1));
    uint32_t sets[2] = {0};
    for (uint32_t side = 0; side < 2; side++)
        for (uint32_t i = 0; i < CLASS_COUNT; i++)
            sets[side] |= (uint32_t)(mask >> mask_bits[side][i] & 1) << i;

    uint32_t width = type_at(m, graph_type(g, value))->bits;
    uint64_t sign = UINT64_C(1) << (width - 1);
    type_id type = type_with_lane(m, graph_type(g, value), type_int(m, width));
    gate_id bits = make_convert(g, GATE_OP_BITCAST, value, type);
    if (sets[0] == sets[1])
        return test_classes(g, make_binary(g, GATE_OP_AND, bits, make_int(g, type, sign - 1)), 0,
                            sets[0]);
    gate_id positive = test_classes(g, bits, 0, sets[0]);
    return make_binary(g, GATE_OP_OR, positive, test_classes(g, bits, sign, sets[1]));
}
