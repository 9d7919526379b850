/* The host's side of traps: faults that become traps, and where a trap came from.
 * docs/sandboxing.md is the guide. All of this is new in 0.2. */
#ifndef GATE_TRAP_H
#define GATE_TRAP_H

#include <gate/base.h>
#include <gate/source.h>

#ifdef __cplusplus
extern "C" {
#endif

/* For a handler of SIGSEGV or SIGBUS, whose third argument `context` is. If the fault was that of
 * an access that may trap, it returns true, and once the handler has returned the thread traps.
 * Otherwise it changes nothing. It takes no lock. Since 0.2. */
GATE_API bool gate_fault_recover(void *context);
/* Installs handlers of those two signals that do just that, and pass other faults on to the
 * handlers that were there before. Later calls do nothing. Since 0.2. */
GATE_API bool gate_fault_install_handler(void);
/* Makes the sites of linked objects known, for good: pass the bounds of the section `gate_traps`.
 * The JIT's own need no such call. False if they are damaged, or without memory. Since 0.2. */
GATE_API bool gate_fault_add_table(const void *bytes, size_t size);

/* Code with backtraces calls this before it calls its module's trap handler. A host has no need
 * to. Since 0.2. */
GATE_API void gate_backtrace_record(uint32_t position);
/* How many frames the calling thread's last trap has left: those of circuits that were compiled
 * with backtraces, up to the generic call, and at most the innermost 128. Since 0.2. */
GATE_API size_t gate_backtrace_depth(void);
/* The circuit of a frame, from the innermost on; NULL past the last. Its unit owns the string.
 * Since 0.2. */
GATE_API const char *gate_backtrace_circuit(size_t index);
/* The file of its source position, or NULL. Its unit owns the string. Since 0.2. */
GATE_API const char *gate_backtrace_source_file(size_t index);
/* The line or the column of that position; 0 if it is not known. Since 0.2. */
GATE_API uint32_t gate_backtrace_source(size_t index, gate_source_part part);

#ifdef __cplusplus
}
#endif

#endif
