/* The format is that of LLVM's "Stack maps and patch points". A statepoint's record starts with
 * three constants; libgate's fourth location is the address of the frame. */
#ifndef LIBGATE_RT_SECTION_FORMAT_H
#define LIBGATE_RT_SECTION_FORMAT_H

#include <stdint.h>

enum {
    FORMAT_VERSION = 3,
    FRAME_LOCATION = 3,
    LOCATION_DIRECT = 2,
    LOCATION_INDIRECT = 3,
    LOCATION_CONSTANT = 4,
    LOCATION_LARGE_CONSTANT = 5,
    LIVE_OUT_SIZE = 4,
};

/* In a record's id: the low half is the offset of a site_record. */
#define RECORD_HAS_SITE (UINT64_C(1) << 32)

struct header {
    uint8_t version;
    uint8_t reserved[3];
    uint32_t function_count;
    uint32_t constant_count;
    uint32_t record_count;
};

struct function {
    uint64_t address;
    uint64_t frame_size;
    uint64_t record_count;
};

struct record {
    uint64_t id;
    uint32_t offset;
    uint16_t flags;
    uint16_t location_count;
};

struct location_record {
    uint8_t type;
    uint8_t reserved;
    uint16_t size;
    uint16_t dwarf_register;
    uint16_t padding;
    int32_t offset;
};

struct live_outs {
    uint16_t padding;
    uint16_t count;
};

#endif
