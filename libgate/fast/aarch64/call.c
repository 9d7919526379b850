/* The instructions of a call, and of its stack arguments. */
#include "fast/aarch64/convention.h"
#include "fast/aarch64/steps.h"

#define LOAD_VECTOR_AND_ADVANCE 0x3cc10400U  /* ldr q, [x], #16 */
#define STORE_VECTOR_AND_ADVANCE 0x3c810400U /* str q, [x], #16 */

enum {
    VECTOR_SIZE = 16
};

/* A circuit that calls has saved LINK, and the callee's address is not yet in its register. */
static void copy_argument(struct compiler *c, int32_t offset, register_id pointer, uint32_t size)
{
    struct address to = {STACK_POINTER, .displacement = offset};
    struct address from = {.base = pointer};
    if (size > INLINE_COPY_SIZE) {
        a64_move(c, LINK, pointer, STACK_WORD);
        a64_add(c, SCRATCH, STACK_POINTER, offset, SCRATCH);
        a64_constant(c, SECOND_SCRATCH, size / VECTOR_SIZE);
        uint32_t loop = c->code.bytes.count;
        a64_unary(c, LOAD_VECTOR_AND_ADVANCE, VECTOR_SCRATCH, LINK);
        a64_unary(c, STORE_VECTOR_AND_ADVANCE, VECTOR_SCRATCH, SCRATCH);
        a64_try_arithmetic(c, SUB | SETS_FLAGS, SECOND_SCRATCH, SECOND_SCRATCH, 1);
        a64_repeat(c, B_COND | NE, loop);
        to = (struct address){.base = SCRATCH};
        from.base = LINK;
        size %= VECTOR_SIZE;
    }
    a64_move_bytes(c, to, &from, size);
}

static void store_argument(struct compiler *c, gate_id value, const struct member *param,
                           int32_t offset)
{
    const struct type *type = type_at(c->module, param->type);
    register_id id = step_read(c, value);
    if (param->flags & GATE_PARAM_BYVAL) {
        copy_argument(c, offset, id, type_at(c->module, param->pointee)->size);
        return;
    }
    if (param->flags & GATE_PARAM_SEXT) {
        a64_extend(c, SCRATCH, id, type->bits, true);
        id = SCRATCH;
    }
    a64_access(c, access_form(STORE, id, is_vector_register(id) ? type->size : STACK_WORD), id,
               (struct address){STACK_POINTER, .displacement = offset});
}

/* A linker or the loader adds a stub for a symbol that is out of reach. */
static void call(struct compiler *c, struct reference callee, const struct passed *passed)
{
    (void)passed;
    if (callee.symbol) {
        assembler_note_relocation(&c->code, R_AARCH64_CALL26, callee.symbol, 0);
        a64_emit(c, BL);
    } else {
        a64_unary(c, BLR, X(0), CALLEE_REGISTER);
    }
}

/* A linker knows this sequence by its relocations and registers, and may replace it. */
static void find_thread_local(struct compiler *c, uint32_t symbol)
{
    assembler_note_relocation(&c->code, R_AARCH64_TLSDESC_ADR_PAGE21, symbol, 0);
    a64_emit(c, ADRP | number_of(X(0)));
    assembler_note_relocation(&c->code, R_AARCH64_TLSDESC_LD64_LO12, symbol, 0);
    a64_access(c, sized_form(LOAD, STACK_WORD), X(1), (struct address){.base = X(0)});
    assembler_note_relocation(&c->code, R_AARCH64_TLSDESC_ADD_LO12, symbol, 0);
    a64_try_arithmetic(c, WIDE | ADD, X(0), X(0), 0);
    assembler_note_relocation(&c->code, R_AARCH64_TLSDESC_CALL, symbol, 0);
    a64_unary(c, BLR, X(0), X(1));
    a64_emit(c, MRS_THREAD_POINTER | number_of(X(1)));
    a64_binary(c, WIDE | ADD, X(0), X(1), X(0));
}

static void choose_capture(struct compiler *c, uint32_t offset)
{
    a64_constant(c, SCRATCH, offset);
}

#define IN_RECORD(field)                                                                           \
    ((struct address){X(0), .displacement = offsetof(struct capture_record, field)})

/* X2 counts the values down, and so is the number of each one's word. No offset is negative. */
static void run_capture(struct compiler *c, struct image_offset table)
{
    uint32_t load_number = sized_form(LOAD, sizeof(uint32_t));
    a64_near_address(c, X(0), table.symbol, (int32_t)table.offset);
    a64_binary(c, WIDE | ADD, X(0), X(0), SCRATCH);
    a64_access(c, load_number, X(1), IN_RECORD(to));
    a64_binary(c, WIDE | ADD, X(1), X(1), FRAME_POINTER);
    a64_access(c, load_number, X(2), IN_RECORD(first));
    a64_access(c, sized_form(STORE, STACK_WORD), X(2), (struct address){.base = X(1)});
    a64_access(c, load_number, X(2), IN_RECORD(count));
    a64_try_arithmetic(c, WIDE | ADD, X(0), X(0), offsetof(struct capture_record, count));
    uint32_t loop = c->code.bytes.count;
    a64_access(c, load_number, X(3), (struct address){X(0), .index = X(2), .is_scaled = true});
    a64_access(c, sized_form(LOAD, STACK_WORD), X(3),
               (struct address){FRAME_POINTER, .index = X(3)});
    a64_access(c, sized_form(STORE, STACK_WORD), X(3),
               (struct address){X(1), .index = X(2), .is_scaled = true});
    a64_try_arithmetic(c, SUB | SETS_FLAGS, X(2), X(2), 1);
    a64_repeat(c, B_COND | NE, loop);
}

const struct calls aarch64_calls = {
    .callee_register = CALLEE_REGISTER,
    .pass = a64_pass,
    .pass_result = a64_pass_result,
    .move_stack = a64_move_stack,
    .align_stack = a64_align_stack,
    .restore_stack = a64_restore_stack,
    .store_argument = store_argument,
    .call = call,
    .find_thread_local = find_thread_local,
    .choose_capture = choose_capture,
    .run_capture = run_capture,
};
