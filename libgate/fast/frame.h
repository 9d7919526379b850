/* What a circuit keeps in its frame: the storage of its slots, and spill slots. */
#ifndef LIBGATE_FAST_FRAME_H
#define LIBGATE_FAST_FRAME_H

#include "fast/compiler.h"

/* The offset from the frame pointer of new bytes in the frame. */
int32_t frame_allocate(struct compiler *c, uint32_t size, uint32_t alignment);
/* That of a `slot` gate's storage. */
int32_t frame_slot_offset(struct compiler *c, gate_id slot);
/* Whether a value is the address of something in the frame, and if so its offset. */
bool frame_offset_of(struct compiler *c, gate_id value, int32_t *offset);

/* A spill slot that no value shares. */
location_id frame_new_slot(struct compiler *c, uint32_t size);
/* A value's spill slot, which it gets at the first call. */
location_id frame_spill_slot(struct compiler *c, gate_id id);
/* One that holds a value of any size for a moment. */
location_id frame_swap_slot(struct compiler *c);
/* Makes the bytes that a value is in already its spill slot. */
void frame_adopt_slot(struct compiler *c, gate_id value, int32_t offset);
/* Frees a value's spill slot, and those of all the values whose last block is the current one. */
void frame_free_slot(struct compiler *c, gate_id id);
void frame_expire_slots(struct compiler *c);

/* The registers that the prologue has to save, once all the code is written. */
register_set frame_saved_registers(const struct compiler *c);

#endif
