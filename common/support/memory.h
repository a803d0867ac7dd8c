/* Large blocks of host memory. */
#ifndef RUNGS_SUPPORT_MEMORY_H
#define RUNGS_SUPPORT_MEMORY_H

#include <stdint.h>

/* Aligned to 256 bytes or more, in huge pages where the system has them. Null if memory runs out;
 * released with free(). */
void *allocate_pages(uint64_t bytes);

/* Makes free() keep large blocks for the next case, which then pays no page faults for them. They
 * count as taken until release_freed_pages. */
void keep_freed_pages(void);
void release_freed_pages(void);

/* The least that the memory limit of any of the process's groups leaves: see core/cgroup.h. */
struct cgroups;
uint64_t room_in_groups(const struct cgroups *groups);

/* What this process could still take without swapping or meeting its cgroup's limit. */
uint64_t host_free_bytes(void);

#endif
