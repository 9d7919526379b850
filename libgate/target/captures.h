/* The routine that the exits of guards call in LLVM's code, and the tables that it reads. It saves
 * the registers, finds a table by its return address, and copies the values that the table lists.
 * llvm/captures.c writes the calls and the tables. */
#ifndef LIBGATE_TARGET_CAPTURES_H
#define LIBGATE_TARGET_CAPTURES_H

#include <stdint.h>

/* A routine's directory is a 64-bit count, and then these in ascending order. */
struct capture_entry {
    int32_t return_address; /* from the routine's last four bytes */
    int32_t table;          /* from the directory */
};

/* A source for a frame's address follows it, and then one for each word to be stored. */
struct capture_table {
    uint32_t offset; /* in the frame, of the first word */
    uint16_t count;
    uint16_t last_register; /* that it names: those that few processors have are saved on demand */
};

enum {
    CAPTURE_TABLE_BASE = 146 /* beyond any register's number */
};

struct capture_source {
    int32_t offset;
    uint16_t base;        /* DWARF's number of a register, or CAPTURE_TABLE_BASE */
    uint16_t is_indirect; /* the value is not their sum, but the word there */
};

struct capture_code {
    /* Assembly that spoils only what a C call may. Its last four bytes get their distance to the
     * directory. */
    const char *routine;
    uint8_t call[5];
    uint8_t call_size;
    uint8_t callee_offset; /* where the call is relocated */
    int8_t callee_addend;
};

extern const struct capture_code x86_64_capture_code;
extern const struct capture_code aarch64_capture_code;

#endif
