/* No mapping is ever writable and executable. Private code apart, none gains the right to be run
 * either, so the kernel's PR_SET_MDWE has nothing to refuse.
 *
 * A reservation is made by the dynamic linker, for a library of a few hundred bytes that has no
 * code and one large empty segment. That is what lets unwinders into JIT code. libgcc's own way,
 * __register_frame, takes time for every unit that there is, and makes each step of any unwinding
 * in the process take a mutex, on which a profiler's signal or the child of a fork can wait for
 * ever. */
#include "host/address_space.h"

#include "host/lock.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <link.h>
#include <linux/membarrier.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

extern const Elf64_Ehdr __ehdr_start __attribute__((visibility("hidden")));

struct empty_library {
    Elf64_Ehdr header;
    Elf64_Phdr segments[5];
    Elf64_Dyn dynamic[6];
    Elf64_Sym symbols[1];
    Elf32_Word hash[4];
    char strings[8];
};

#define AT(member) offsetof(struct empty_library, member)

static struct empty_library describe_library(size_t size)
{
    const size_t own = sizeof(struct empty_library);
    const size_t dynamic_size = AT(symbols) - AT(dynamic);
    struct empty_library library = {
        .header = {.e_type = ET_DYN,
                   .e_machine = __ehdr_start.e_machine,
                   .e_version = EV_CURRENT,
                   .e_phoff = AT(segments),
                   .e_flags = __ehdr_start.e_flags,
                   .e_ehsize = sizeof(Elf64_Ehdr),
                   .e_phentsize = sizeof(Elf64_Phdr),
                   .e_phnum = (AT(dynamic) - AT(segments)) / sizeof(Elf64_Phdr)},
        .segments = {{PT_LOAD, PF_R | PF_W, 0, 0, 0, own, own, (size_t)getpagesize()},
                     {PT_LOAD, 0, 0, HOST_GRANULE, 0, 0, size, (size_t)getpagesize()},
                     {PT_DYNAMIC, PF_R | PF_W, AT(dynamic), AT(dynamic), 0, dynamic_size,
                      dynamic_size, 8},
                     {PT_GNU_EH_FRAME, PF_R, 0, HOST_GRANULE, 0, 0, size, 4},
                     {.p_type = PT_GNU_STACK, .p_flags = PF_R | PF_W}},
        .dynamic = {{DT_HASH, {AT(hash)}},
                    {DT_SYMTAB, {AT(symbols)}},
                    {DT_SYMENT, {sizeof(Elf64_Sym)}},
                    {DT_STRTAB, {AT(strings)}},
                    {DT_STRSZ, {sizeof library.strings}}},
        .hash = {1, 1}};
    memcpy(library.header.e_ident, __ehdr_start.e_ident, EI_OSABI);
    return library;
}

/* -1, with errno set, if there is no descriptor or a file may not be so large. To find that out by
 * trying would raise SIGXFSZ. */
static int new_file(size_t size)
{
    struct rlimit limit;
    if (!getrlimit(RLIMIT_FSIZE, &limit) && limit.rlim_cur < size) {
        errno = EFBIG;
        return -1;
    }
    return memfd_create("libgate", MFD_CLOEXEC);
}

/* The dynamic linker tells libraries apart by their paths, and descriptors are used again. So a
 * number is spelt into each path, in steps that lead nowhere. It does not say "self", since a
 * debugger opens the same path. */
static bool name_file(int file, char path[static PATH_MAX])
{
    static _Atomic uint32_t count;
    char process[32] = "";
    if (readlink("/proc/self", process, sizeof process - 1) < 0)
        return false;
    char *at = path + snprintf(path, PATH_MAX, "/proc/%s/fd/./", process);
    for (uint32_t number = ++count; number; number /= 2)
        at = stpcpy(at, number % 2 ? "./" : "/");
    snprintf(at, sizeof process, "%d", file);
    return true;
}

static bool reserve_as_library(struct reservation *reservation)
{
    struct empty_library library = describe_library(reservation->size);
    char path[PATH_MAX];
    struct link_map *map;
    int file = new_file(sizeof library);
    if (file < 0)
        return false;
    if (write(file, &library, sizeof library) == sizeof library && name_file(file, path))
        reservation->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    close(file);
    if (!reservation->library || dlinfo(reservation->library, RTLD_DI_LINKMAP, &map))
        return false;
    /* The path now leads nowhere. Debuggers and symbolisers pass over a library without a name. */
    map->l_name[0] = 0;
    reservation->start = (uint8_t *)map->l_ld - AT(dynamic) + HOST_GRANULE;
    return true;
}

bool host_reserve(size_t size, struct reservation *reservation)
{
    *reservation = (struct reservation){.size = size};
    host_begin_foreign_call();
    bool is_library = reserve_as_library(reservation);
    host_end_foreign_call();
    if (!is_library)
        reservation->start = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return reservation->start != MAP_FAILED;
}

void host_release(struct reservation reservation)
{
    if (!reservation.library) {
        munmap(reservation.start, reservation.size);
        return;
    }
    host_begin_foreign_call();
    dlclose(reservation.library);
    host_end_foreign_call();
}

bool host_map_data(void *start, size_t size)
{
    return mmap(start, size, PROT_READ | PROT_WRITE,
                MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) != MAP_FAILED;
}

/* Valgrind and qemu-user cannot map anonymous memory twice. */
static void *map_code_from_file(void *start, size_t size)
{
    int file = new_file(size);
    if (file < 0)
        return NULL;
    void *view = MAP_FAILED;
    if (!ftruncate(file, (off_t)size) &&
        mmap(start, size, PROT_READ | PROT_EXEC, MAP_FIXED | MAP_SHARED, file, 0) != MAP_FAILED)
        view = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return view == MAP_FAILED ? NULL : view;
}

/* Anonymous memory needs no descriptor, counts as no file, and is where perf looks for JIT code.
 * Moving none of its bytes makes a second mapping of it. */
void *host_map_code(void *start, size_t size, bool *is_translated)
{
    *is_translated = false;
    if (mmap(start, size, PROT_READ | PROT_EXEC,
             MAP_FIXED | MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) == MAP_FAILED)
        return map_code_from_file(start, size);
    void *view = mremap(start, 0, size, MREMAP_MAYMOVE);
    if (view == MAP_FAILED) {
        *is_translated = true;
        return map_code_from_file(start, size);
    }
    if (!mprotect(view, size, PROT_READ | PROT_WRITE))
        return view;
    munmap(view, size);
    return NULL;
}

void host_unmap_view(void *view, size_t size)
{
    munmap(view, size);
}

/* On AArch64, cleaning and invalidating the caches reaches every core, but each may already have
 * fetched what was there before, and keeps that until it synchronises its context. The thread that
 * is handed the address does nothing of the sort, so the kernel is asked to interrupt the cores
 * that run this process. It refuses until the process has registered. x86-64 keeps what it has
 * fetched coherent with stores. */
void host_synchronize_code(void *start, size_t size)
{
    __builtin___clear_cache(start, (char *)start + size);
#ifdef __aarch64__
    if (syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE, 0, 0) &&
        !syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_SYNC_CORE, 0, 0))
        syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE, 0, 0);
#endif
}

bool host_allows_private_code(void)
{
    void *page = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED)
        return false;
    bool is_allowed = host_seal_private_code(page, 1);
    munmap(page, 1);
    return is_allowed;
}

bool host_open_private_code(void *start, size_t size)
{
    return !mprotect(start, size, PROT_READ | PROT_WRITE);
}

bool host_seal_private_code(void *start, size_t size)
{
    return !mprotect(start, size, PROT_READ | PROT_EXEC);
}

/* The kernel keeps pages that the host has locked. */
void host_clear_private_code(void *start, size_t size)
{
    if (madvise(start, size, MADV_DONTNEED) && host_open_private_code(start, size))
        memset(start, 0, size);
}

size_t host_page_size(void)
{
    return getpagesize();
}

static void clear(uint8_t *start, size_t size, int advice)
{
    enum {
        MANY_PAGES = 4
    };
    size_t page = getpagesize();
    size_t head = -(uintptr_t)start % page;
    size_t whole = size >= (MANY_PAGES + 1) * page ? (size - head) / page * page : 0;
    if (whole && !madvise(start + head, whole, advice)) {
        memset(start, 0, head);
        memset(start + head + whole, 0, size - head - whole);
    } else {
        memset(start, 0, size);
    }
}

void host_clear_data(uint8_t *start, size_t size)
{
    clear(start, size, MADV_DONTNEED);
}

void host_clear_code(uint8_t *view, size_t size)
{
    clear(view, size, MADV_REMOVE);
}
