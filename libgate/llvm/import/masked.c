/* Masked loads and stores, gathers and scatters. */
#include "llvm/compat.h"
#include "llvm/import/importer.h"

/* The addresses of a gather are a vector of words. Those that are one pointer plus offsets become
 * its base and offsets; others are offsets from null. */
static void split_addresses(struct importer *im, LLVMValueRef addresses, gate_id *base,
                            gate_id *offsets)
{
    struct graph *g = im->body.graph;
    *base = make_zero(g, TYPE_PTR);
    *offsets = import_value(im, addresses);
    for (uint32_t i = 0; graph_op(g, *offsets) == GATE_OP_ADD && i < 2; i++) {
        gate_id term = graph_input(g, *offsets, i);
        gate_id word = graph_op(g, term) == GATE_OP_SPLAT ? graph_input(g, term, 0) : 0;
        if (graph_op(g, word) == GATE_OP_PTRTOINT) {
            *base = graph_input(g, word, 0);
            *offsets = graph_input(g, *offsets, !i);
            return;
        }
    }
}

gate_id import_masked(struct importer *im, LLVMValueRef call, gate_opcode op)
{
    struct graph *g = im->body.graph;
    bool stores = op == GATE_OP_MASKED_STORE || op == GATE_OP_SCATTER;
    unsigned mask_index = stores + 1 + COMPAT_MASKED_TAKES_ALIGNMENT;
    gate_id inputs[4];
    gate_id offsets = 0;
    if (op == GATE_OP_GATHER || op == GATE_OP_SCATTER)
        split_addresses(im, LLVMGetOperand(call, stores), &inputs[0], &offsets);
    else
        inputs[0] = import_operand(im, call, stores);
    struct access access = {import_regions(im, call), .alignment = 1};
    struct spec spec = {op, import_type_of(im, call), .payload = access_intern(im->module, access),
                        .count = 1, .inputs = inputs};
    if (stores)
        inputs[spec.count++] = import_operand(im, call, 0);
    if (offsets)
        inputs[spec.count++] = offsets;
    gate_id mask = inputs[spec.count++] = import_operand(im, call, mask_index);
    gate_id value = module_failed(im->module) ? 0 : builder_add(im->body.builder, &spec);
    if (stores)
        return value;
    LLVMValueRef others = LLVMGetOperand(call, mask_index + 1);
    return LLVMIsUndef(others) || LLVMIsNull(others)
               ? value
               : make_select(g, mask, value, import_value(im, others));
}
