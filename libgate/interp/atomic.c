/* Every atomic access, from a load and a compare-and-exchange of each width. */
#include "interp/atomic.h"

#include "host/atomic.h"
#include "interp/compound.h"

#include <string.h>

static uint64_t load(const void *address, uint32_t width)
{
    switch (width) {
    case 8:
        return __atomic_load_n((const uint8_t *)address, __ATOMIC_SEQ_CST);
    case 16:
        return __atomic_load_n((const uint16_t *)address, __ATOMIC_SEQ_CST);
    case 32:
        return __atomic_load_n((const uint32_t *)address, __ATOMIC_SEQ_CST);
    default:
        return __atomic_load_n((const uint64_t *)address, __ATOMIC_SEQ_CST);
    }
}

/* Gives what was there. */
static uint64_t exchange_if(void *address, uint32_t width, uint64_t expected, uint64_t value)
{
    switch (width) {
    case 8:
        return __sync_val_compare_and_swap((uint8_t *)address, expected, value);
    case 16:
        return __sync_val_compare_and_swap((uint16_t *)address, expected, value);
    case 32:
        return __sync_val_compare_and_swap((uint32_t *)address, expected, value);
    default:
        return __sync_val_compare_and_swap((uint64_t *)address, expected, value);
    }
}

static uint64_t update(void *address, uint32_t width, gate_rmw rmw, uint64_t operand)
{
    uint64_t found = load(address, width);
    uint64_t expected;
    do {
        expected = found;
        found = exchange_if(address, width, expected,
                            (uint64_t)evaluate_rmw(rmw, width, expected, operand));
    } while (found != expected);
    return found;
}

static void exchange_pair_if(void *address, const struct instruction *instruction, uint64_t *words)
{
    uint128 found = compound_bits(words + instruction->b, 128);
    host_exchange_pair(address, &found, compound_bits(words + instruction->c, 128));
    memcpy(words + instruction->result, &found, sizeof found);
}

void atomic_execute(const struct instruction *instruction, uint64_t *words)
{
    if (instruction->operation.op == GATE_OP_FENCE) {
        __sync_synchronize();
        return;
    }
    void *address = word_pointer(words[instruction->a]);
    uint32_t width = instruction->operation.width;
    uint64_t operand = words[instruction->b];
    switch (instruction->operation.op) {
    case GATE_OP_LOAD:
        words[instruction->result] = load(address, width);
        break;
    case GATE_OP_STORE:
        update(address, width, GATE_RMW_XCHG, operand);
        break;
    case GATE_OP_CMPXCHG:
        if (width > 64)
            exchange_pair_if(address, instruction, words);
        else
            words[instruction->result] =
                exchange_if(address, width, operand, words[instruction->c]);
        break;
    default:
        words[instruction->result] = update(address, width, instruction->count, operand);
        break;
    }
}
