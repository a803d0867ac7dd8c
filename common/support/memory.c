#include "support/memory.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "core/portable.h"
#include "support/alloc.h"
#include "support/files.h"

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

/* The number that follows `label` in a file, or `otherwise`. */
static uint64_t number_after(const char *folder, const char *name, const char *label,
                             uint64_t otherwise) {
    char *path = must_format("%s/%s", folder, name);
    text contents = {0};
    failure unused;
    const char *found =
        read_file(path, &contents, &unused) ? strstr(text_string(&contents), label) : NULL;
    if (found) {
        char *end;
        uint64_t number = strtoull(found + strlen(label), &end, 10);
        if (end != found + strlen(label))
            otherwise = number;
    }
    text_free(&contents);
    free(path);
    return otherwise;
}

/* Cached files do not count as used, since the kernel gives them up. */
static uint64_t room_in_group(const char *folder, const char *limit_file, const char *used_label) {
    uint64_t limit = number_after(folder, limit_file, "", UINT64_MAX);
    return limit - min_u64(limit, number_after(folder, "memory.stat", used_label, 0));
}

static uint64_t room_in_groups(void) {
    uint64_t room = room_in_group("/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss ");
    text membership = {0};
    failure unused;
    read_file("/proc/self/cgroup", &membership, &unused);
    const char *own = strstr(text_string(&membership), "0::");
    own = own ? own + strlen("0::") : "/";
    char *folder = must_format("/sys/fs/cgroup%.*s/", (int)strcspn(own, "\n"), own);
    while (starts_with(folder, "/sys/fs/cgroup/")) {
        *strrchr(folder, '/') = '\0';
        room = min_u64(room, room_in_group(folder, "memory.max", "anon "));
    }
    free(folder);
    text_free(&membership);
    return room;
}

uint64_t host_free_bytes(void) {
    uint64_t bytes = 1024 * number_after("/proc", "meminfo", "MemAvailable:", UINT64_MAX / 1024);
    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0 && address_space.rlim_cur != RLIM_INFINITY)
        bytes = min_u64(bytes, address_space.rlim_cur);
    return min_u64(bytes, room_in_groups());
}
