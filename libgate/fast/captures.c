/* The exits of guards. Each is a number and a jump, and a table says where its values are:
 *
 *         mov eax, 140                ; the offset of its record
 *         jmp captures
 *     captures:
 *         mov [rbp - 96], rbx         ; each register that any of the records names
 *         ...                         ; copy the words that this one lists
 *         jmp exit
 *
 * That goes around the moves on the edge, so the block after it must need no value from before. One
 * that was inlined late does, and gets plain moves. */
#include "fast/registers.h"

static bool needs_nothing_from_before(const struct compiler *c, block_id id)
{
    const struct block_plan *plan = &c->blocks[id];
    const struct step *first = &c->steps.items[plan->first_step + plan->step_count - 1];
    for (use_id use = plan->last_use; use < first->first_use + first->use_count; use++) {
        gate_id value = c->uses.items[use].value;
        if (value && !c->values[value].is_rematerialized && c->cfg->block_of[value] != id)
            return false;
    }
    return !c->cfg->blocks[id].successor_count;
}

static int32_t destination_of(struct compiler *c)
{
    gate_id address = graph_value(c->graph, c->step->gate, 0);
    uint64_t bytes = 0;
    constant_of(c, graph_input(c->graph, address, 1), &bytes);
    return frame_slot_offset(c, graph_input(c->graph, address, 0)) + (int32_t)bytes;
}

static void copy_operand(struct compiler *c, location_id to, gate_id value)
{
    if (c->values[value].is_rematerialized)
        rematerialize(c, to, value);
    else
        move_sized(c, to, step_locate(c, value), STACK_WORD);
    trace_instruction(c);
}

static void write_moves(struct compiler *c)
{
    int32_t to = destination_of(c);
    for (uint32_t i = 0; i < c->step->use_count; i++, to += STACK_WORD) {
        vec_push(c->arena, &c->locations, (struct location){.offset = to});
        copy_operand(c, c->locations.count - 1, step_value(c, i));
    }
}

/* Where the frame has a value by the time that the shared code reads it. */
static int32_t source_of(struct compiler *c, gate_id value)
{
    struct captures *captures = c->captures;
    location_id location = 0;
    if (c->values[value].is_rematerialized)
        copy_operand(c, location = frame_new_slot(c, STACK_WORD), value);
    else
        location = step_locate(c, value);
    if (location < REGISTER_LIMIT) {
        if (!captures->slots[location])
            captures->slots[location] = frame_new_slot(c, STACK_WORD);
        captures->saved |= register_bit(location);
        location = captures->slots[location];
    }
    return c->locations.items[location].offset;
}

void write_capture(struct compiler *c)
{
    block_id join = c->cfg->blocks[c->block].successors[0];
    if (!c->captures && needs_nothing_from_before(c, join)) {
        c->captures = NEW(c->arena, struct captures);
        *c->captures = (struct captures){.code = assembler_label_after(&c->code, 0), join};
    }
    if (!c->captures || c->captures->join != join) {
        write_moves(c);
        return;
    }
    uint32_t start = c->captures->table.count;
    uint64_t first = 0;
    constant_of(c, step_value(c, 0), &first);
    int32_t header[] = {destination_of(c), (int32_t)first, (int32_t)c->step->use_count - 1};
    for (uint32_t i = 0; i < COUNT_OF(header); i++)
        vec_push(c->arena, &c->captures->table, header[i]);
    for (uint32_t i = 1; i < c->step->use_count; i++)
        vec_push(c->arena, &c->captures->table, source_of(c, step_value(c, i)));
    c->machine->calls->choose_capture(c, start * sizeof(int32_t));
    assembler_end(&c->code, c->captures->code);
    /* The edge goes to a fragment that is never laid out. */
    assembler_begin(&c->code, assembler_label_after(&c->code, 0));
}

void captures_finish(struct compiler *c, id_vec *order)
{
    struct captures *captures = c->captures;
    assembler_begin(&c->code, captures->code);
    for (register_set rest = captures->saved; rest;) {
        register_id id = register_pop(&rest);
        c->machine->move(c, captures->slots[id], id, STACK_WORD);
    }
    /* An odd length keeps the alignment low. */
    vec_resize(c->arena, &captures->table, captures->table.count | 1);
    c->machine->calls->run_capture(
        c, assembler_add_constant(&c->code, (const uint8_t *)captures->table.items,
                                  captures->table.count * sizeof(int32_t)));
    assembler_end(&c->code, block_label(captures->join));
    vec_push(c->arena, order, captures->code);
}
