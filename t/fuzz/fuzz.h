/* What the fuzz targets share. Each is linked with libFuzzer for a long run, or with slice.c for a
 * short, seeded one. A target that finds a fault says what it is and aborts. */
#ifndef GATE_T_FUZZ_H
#define GATE_T_FUZZ_H

#include <gate/gate.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* libFuzzer's interface. The targets define the first two. */
GATE_API int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
GATE_API size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

extern const char *const fuzz_targets[3];

/* A number below `bound`, or 0 if that is 0. */
size_t fuzz_random(unsigned *state, size_t bound);
/* Replaces `old_size` bytes at `at` if the result has room, and returns the new size. */
size_t fuzz_splice(uint8_t *data, size_t size, size_t room, size_t at, size_t old_size,
                   const void *bytes, size_t new_size);

/* Whether GATE_FUZZ_TRACE is set, which asks for each step on standard error. */
bool fuzz_is_tracing(void);
_Noreturn void fuzz_fail(const char *rule, const char *detail, const char *more);

/* Checks what must hold of any module. It can be printed and drawn; and if it verifies, its text
 * reads back exactly, it compiles or is refused, and it still verifies after a level's passes.
 * `choice` picks the level and the other options. */
void fuzz_check_module(gate_module *m, uint32_t choice);
/* How many modules have verified, or objects loaded, which shows that a run got past the front
 * door. */
extern unsigned long fuzz_verified_count;

#endif
