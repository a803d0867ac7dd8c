#include "support/memory.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "core/cgroup.h"

enum { HUGE_PAGE = 2 << 20 };

void *allocate_pages(uint64_t bytes) {
    void *memory;
    bool large = bytes >= HUGE_PAGE;
    if (posix_memalign(&memory, large ? HUGE_PAGE : 256, max_u64(bytes, 1)) != 0)
        return NULL;
    if (large)
        madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

void keep_freed_pages(void) {
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
}

void release_freed_pages(void) {
    malloc_trim(0);
}

/* Cached files do not count as used, since the kernel gives them up. */
static uint64_t room_in_group(const char *folder, bool unified) {
    uint64_t limit =
        labelled_number(folder, unified ? "memory.max" : "memory.limit_in_bytes", "", UINT64_MAX);
    uint64_t used = labelled_number(folder, "memory.stat", unified ? "anon " : "total_rss ", 0);
    return limit - min_u64(limit, used);
}

uint64_t room_in_groups(const cgroups *groups) {
    return cgroup_least(*groups, "memory", room_in_group);
}

uint64_t host_free_bytes(void) {
    uint64_t bytes = 1024 * labelled_number("/proc", "meminfo", "MemAvailable:", UINT64_MAX / 1024);
    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0 && address_space.rlim_cur != RLIM_INFINITY)
        bytes = min_u64(bytes, address_space.rlim_cur);
    return min_u64(bytes, room_in_groups(&OWN_CGROUPS));
}
