#include "cpu/runtime/cores.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/portable.h"

static uint64_t cores_in_affinity_mask(void) {
    cpu_set_t mask[8]; /* room for the 8,192 processors that Linux can have */
    if (sched_getaffinity(0, sizeof mask, mask) == 0)
        return (uint64_t)CPU_COUNT_S(sizeof mask, mask);
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint64_t)online : 1;
}

/* The number in a field (from 0) of a one-line file. Anything else, such as "max", reads as 0. */
static long long read_field(const char *folder, const char *name, int field) {
    char path[PATH_MAX], line[64];
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= (int)sizeof path)
        return 0;
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    long long number = 0;
    char *rest = fgets(line, sizeof line, file);
    for (int i = 0; rest && i <= field; i++)
        number = strtoll(rest, &rest, 10);
    fclose(file);
    return number;
}

static uint64_t quota_of_group(const char *folder, bool unified) {
    long long quota = read_field(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", 0);
    long long period = read_field(folder, unified ? "cpu.max" : "cpu.cfs_period_us", unified);
    return quota > 0 && period > 0 ? ceil_div((uint64_t)quota, (uint64_t)period) : UINT64_MAX;
}

/* Every ancestor's quota binds too. In a container, only the topmost folder may exist. */
static uint64_t quota_of_lineage(const char *mount, char *group, bool unified) {
    for (uint64_t least = UINT64_MAX;;) {
        char folder[PATH_MAX];
        if (snprintf(folder, sizeof folder, "%s%s%s", mount, unified ? "" : "/cpu", group) <
            (int)sizeof folder)
            least = min_u64(least, quota_of_group(folder, unified));
        char *last_slash = strrchr(group, '/');
        if (!last_slash)
            return least;
        *last_slash = '\0';
    }
}

/* A line is "number:controller,controller:/group", with no controllers in version 2. */
static uint64_t quota_of_membership(const char *mount, char *line) {
    strsep(&line, ":");
    char *controllers = strsep(&line, ":"), *group = strsep(&line, "\n");
    if (!controllers || !group)
        return UINT64_MAX;
    if (!*controllers)
        return quota_of_lineage(mount, group, true);
    for (const char *name; (name = strsep(&controllers, ","));)
        if (strcmp(name, "cpu") == 0)
            return quota_of_lineage(mount, group, false);
    return UINT64_MAX;
}

int cores_allowed(const char *membership, const char *mount) {
    uint64_t cores = cores_in_affinity_mask();
    FILE *file = fopen(membership, "re");
    if (file) {
        for (char line[PATH_MAX]; fgets(line, sizeof line, file);)
            cores = min_u64(cores, quota_of_membership(mount, line));
        fclose(file);
    }
    return (int)cores;
}
