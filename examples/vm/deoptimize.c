/* The way back from compiled code to the handlers. libgate calls this for each record that it has
 * optimised away, and then for each frame, from the innermost that it has inlined out. */
#include "vm.h"

#include <string.h>

/* The state is the length, the shape and the fields. Those stay roots while this allocates. */
static value rebuild_record(struct vm *vm, const uint64_t *state)
{
    value record = vm_allocate(vm, TAG_RECORD, (uint32_t)state[0], (uint32_t)state[1]);
    memcpy(OBJECT_OF(record)->items, &state[2], state[0] * sizeof(value));
    vm->seen.rebuilt_records++;
    return record;
}

static value *restore_registers(struct vm *vm, const uint64_t *state)
{
    value *registers = (value *)(uintptr_t)state[STATE_REGISTERS];
    const uint64_t *next = &state[STATE_VALUES];
    vm_reserve_registers(vm, registers);
    for (uint32_t r = 0; r < MAX_REGISTERS; r++)
        if (state[STATE_LIVE] >> r & 1)
            registers[r] = *next++ | (state[STATE_INTEGERS] >> r & 1 ? BOX(TAG_INTEGER, 0) : 0);
    return registers;
}

/* The unit goes. The handlers run the function until it is hot again, and note what they see. */
static void note_failure(struct vm *vm, const struct instruction *pc, uint32_t unit)
{
    struct feedback *feedback = &vm->feedback[pc - vm->code];
    feedback->misses += feedback->misses < MOST_MISSES;
    vm->seen.failed_guards++;
    if (vm->compiler)
        vm->compiler->discard(vm, unit);
    else
        vm->glue.stubs[STUB_FUNCTIONS + (vm_function_at(vm, pc) - vm->functions)] =
            vm->glue.stubs[OP_ENTER];
}

/* The instruction that comes after one that has been under way, or NULL to throw to the caller. */
static struct instruction *finish(struct vm *vm, struct instruction *pc, value *registers,
                                  value result)
{
    if (vm->glue.exception == EMPTY) {
        if (gives_result(pc->op))
            registers[pc->a] = result;
        return pc + (pc->op == OP_LOOP || pc->op == OP_COMPILED ? pc->k : 1);
    }
    if (!pc->catcher)
        return NULL;
    pc += pc->catcher;
    registers[pc->a] = vm->glue.exception;
    vm->glue.exception = EMPTY;
    return pc;
}

struct inlined {
    void *frame_pointer;
    unsigned long *count;
};

/* Those that share a native frame with the deoptimiser's caller, and have a state, were inlined. */
static bool count_inlined(void *user, const gate_frame *frame)
{
    struct inlined *inlined = user;
    uint32_t id = 0;
    uint32_t count = 0;
    if (!inlined->frame_pointer)
        inlined->frame_pointer = gate_frame_frame_pointer(frame);
    if (gate_frame_frame_pointer(frame) != inlined->frame_pointer)
        return false;
    *inlined->count +=
        gate_frame_get_type(frame) != GATE_FRAME_STATE && gate_frame_get_state(frame, &id, &count);
    return true;
}

value vm_deoptimize(struct vm *vm, uint32_t id, const uint64_t *state, uint32_t count)
{
    if (vm->stress)
        vm_collect(vm, 0);
    if (id == STATE_OF_RECORD)
        return rebuild_record(vm, state);
    gate_walker_visit_frames(vm->walker, &vm->glue, count_inlined,
                             &(struct inlined){.count = &vm->seen.inlined_frames});
    value *registers = restore_registers(vm, state);
    struct instruction *pc = &vm->code[id % STATE_IN_CALL];
    if (id < STATE_IN_CALL) {
        note_failure(vm, pc, (uint32_t)state[STATE_UNIT]);
    } else {
        vm->seen.invalidated_calls++;
        pc = finish(vm, pc, registers, state[count - 1]);
    }
    return pc ? vm_run(vm, pc->op, pc, registers) : NIL;
}
