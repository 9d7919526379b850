/* Relocations of position-independent code in the small model, from "ELF for the Arm 64-bit
 * Architecture". */
#include "target/linking.h"

#include <elf.h>

/* `adr` and `adrp` have the low two bits at 29, and the rest at 5. */
static uint64_t scatter_address(uint64_t field)
{
    return (field & 3) << 29 | field >> 2 << 5;
}

#define PAGE(type, referent) {type, referent, BASE_PAGE, 4, 21, 0, 12, false, scatter_address}
/* The address within its page, in units of an access's size. */
#define IN_PAGE(type, referent, scale)                                                             \
    {type, referent, BASE_NONE, 4, 12 - (scale), 10, scale, true, NULL}

static const struct relocation_kind kinds[] = {
    {R_AARCH64_CALL26, REFERENT_CALLEE, BASE_PLACE, 4, 26, .shift = 2},
    {R_AARCH64_JUMP26, REFERENT_CALLEE, BASE_PLACE, 4, 26, .shift = 2},
    {R_AARCH64_CONDBR19, REFERENT_SYMBOL, BASE_PLACE, 4, 19, 5, .shift = 2},
    {R_AARCH64_LD_PREL_LO19, REFERENT_SYMBOL, BASE_PLACE, 4, 19, 5, .shift = 2},
    {R_AARCH64_TSTBR14, REFERENT_SYMBOL, BASE_PLACE, 4, 14, 5, .shift = 2},
    {R_AARCH64_ADR_PREL_LO21, REFERENT_SYMBOL, BASE_PLACE, 4, 21, .scatter = scatter_address},
    PAGE(R_AARCH64_ADR_PREL_PG_HI21, REFERENT_SYMBOL),
    IN_PAGE(R_AARCH64_ADD_ABS_LO12_NC, REFERENT_SYMBOL, 0),
    IN_PAGE(R_AARCH64_LDST8_ABS_LO12_NC, REFERENT_SYMBOL, 0),
    IN_PAGE(R_AARCH64_LDST16_ABS_LO12_NC, REFERENT_SYMBOL, 1),
    IN_PAGE(R_AARCH64_LDST32_ABS_LO12_NC, REFERENT_SYMBOL, 2),
    IN_PAGE(R_AARCH64_LDST64_ABS_LO12_NC, REFERENT_SYMBOL, 3),
    IN_PAGE(R_AARCH64_LDST128_ABS_LO12_NC, REFERENT_SYMBOL, 4),
    PAGE(R_AARCH64_ADR_GOT_PAGE, REFERENT_TABLE_ENTRY),
    IN_PAGE(R_AARCH64_LD64_GOT_LO12_NC, REFERENT_TABLE_ENTRY, 3),
    {R_AARCH64_ABS64, REFERENT_SYMBOL, BASE_NONE, 8, .bits = 64},
    {R_AARCH64_PREL32, REFERENT_SYMBOL, BASE_PLACE, 4, .bits = 32},
    {R_AARCH64_PREL64, REFERENT_SYMBOL, BASE_PLACE, 8, .bits = 64},
    PAGE(R_AARCH64_TLSDESC_ADR_PAGE21, REFERENT_TLS_DESCRIPTOR),
    IN_PAGE(R_AARCH64_TLSDESC_LD64_LO12, REFERENT_TLS_DESCRIPTOR, 3),
    IN_PAGE(R_AARCH64_TLSDESC_ADD_LO12, REFERENT_TLS_DESCRIPTOR, 0),
    {R_AARCH64_TLSDESC_CALL, REFERENT_TLS_DESCRIPTOR, BASE_NONE, 4, 0, .is_truncated = true},
};

const struct linking aarch64_linking = {
    .elf_machine = EM_AARCH64,
    .kinds = kinds,
    .kind_count = sizeof kinds / sizeof *kinds,
    .absolute_word = R_AARCH64_ABS64,
    .relative_32 = R_AARCH64_PREL32,
    /* adrp x16, entry; ldr x16, [x16, :lo12:entry]; br x16 */
    .stub = {0x10, 0x00, 0x00, 0x90, 0x10, 0x02, 0x40, 0xf9, 0x00, 0x02, 0x1f, 0xd6},
    .stub_size = 12,
    .stub_relocations = {{R_AARCH64_ADR_PREL_PG_HI21, 0, 0}, {R_AARCH64_LDST64_ABS_LO12_NC, 4, 0}},
    .code_factor = 4,
    .data_factor = -8,
    .return_column = 30,
    .entry_rules = {0x0c, 31, 0}, /* the frame's top is sp */
};
