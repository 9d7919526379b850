/* Relocations of position-independent code in the small model, from the System V psABI for AMD64.
 */
#include "target/linking.h"

#include <elf.h>

static const struct relocation_kind kinds[] = {
    {R_X86_64_PC32, REFERENT_SYMBOL, BASE_PLACE, 4, .bits = 32},
    {R_X86_64_PLT32, REFERENT_CALLEE, BASE_PLACE, 4, .bits = 32},
    {R_X86_64_GOTPCREL, REFERENT_TABLE_ENTRY, BASE_PLACE, 4, .bits = 32},
    {R_X86_64_GOTPCRELX, REFERENT_TABLE_ENTRY, BASE_PLACE, 4, .bits = 32},
    {R_X86_64_REX_GOTPCRELX, REFERENT_TABLE_ENTRY, BASE_PLACE, 4, .bits = 32},
    {R_X86_64_64, REFERENT_SYMBOL, BASE_NONE, 8, .bits = 64},
    {R_X86_64_PC64, REFERENT_SYMBOL, BASE_PLACE, 8, .bits = 64},
    {R_X86_64_TLSGD, REFERENT_TLS_INDEX, BASE_PLACE, 4, .bits = 32},
    {R_X86_64_TLSLD, REFERENT_TLS_BLOCK, BASE_PLACE, 4, .bits = 32},
    {R_X86_64_DTPOFF32, REFERENT_TLS_OFFSET, BASE_NONE, 4, .bits = 32},
    {R_X86_64_DTPOFF64, REFERENT_TLS_OFFSET, BASE_NONE, 8, .bits = 64},
};

const struct linking x86_64_linking = {
    .elf_machine = EM_X86_64,
    .kinds = kinds,
    .kind_count = sizeof kinds / sizeof *kinds,
    .absolute_word = R_X86_64_64,
    .relative_32 = R_X86_64_PC32,
    .stub = {0xff, 0x25, 0, 0, 0, 0, 0xcc, 0xcc}, /* jmp *entry(%rip) */
    .stub_size = 8,
    .stub_relocations = {{R_X86_64_PC32, 2, -4}},
    .code_factor = 1,
    .data_factor = -8,
    .return_column = 16,
    .entry_rules = {0x0c, 7, 8, 0x90, 1}, /* the frame's top is rsp + 8, with rip just below it */
};
