/* The limits that Linux control groups, of version 1 or 2, put on this process. The library and the
 * program both read them, so this depends on neither. */
#ifndef RUNGS_CORE_CGROUP_H
#define RUNGS_CORE_CGROUP_H

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/portable.h"

typedef struct cgroups {
    const char *membership; /* the file that lists the process's groups */
    const char *mount;      /* the folder that holds all groups */
} cgroups;

#define OWN_CGROUPS ((cgroups){"/proc/self/cgroup", "/sys/fs/cgroup"})

/* What one group allows, or UINT64_MAX. Version 2 is called unified. */
typedef uint64_t cgroup_limit(const char *folder, bool unified);

/* The number that follows `label` in a short file, or `otherwise` if there is none, as for "max"
 * and -1. */
static inline uint64_t labelled_number(const char *folder, const char *name, const char *label,
                                       uint64_t otherwise) {
    char path[PATH_MAX], contents[4096];
    bool fits = snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path;
    FILE *file = fits ? fopen(path, "re") : NULL;
    if (!file)
        return otherwise;
    contents[fread(contents, 1, sizeof contents - 1, file)] = '\0';
    fclose(file);
    const char *found = strstr(contents, label);
    if (!found)
        return otherwise;
    found += strlen(label);
    found += strspn(found, " ");
    return *found >= '0' && *found <= '9' ? strtoull(found, NULL, 10) : otherwise;
}

/* Every ancestor's limit binds too. A container may see the tree from some way down, and then the
 * first names in the group's path have no folder. */
static inline uint64_t cgroup_lineage(const char *mount, const char *controller, const char *group,
                                      cgroup_limit *limit) {
    char folder[PATH_MAX];
    size_t used = (size_t)snprintf(folder, sizeof folder, "%s/%s", mount, controller);
    uint64_t least = limit(folder, !*controller);
    for (size_t length; *group; group += length) {
        length = 1 + strcspn(group + 1, "/");
        if (used + length >= sizeof folder)
            break;
        memcpy(folder + used, group, length);
        folder[used + length] = '\0';
        if (access(folder, F_OK) == 0) {
            used += length;
            least = min_u64(least, limit(folder, !*controller));
        }
    }
    return least;
}

/* The least that any group of this controller allows. A line of the membership file is
 * "number:controller,controller:/group", with no controllers in version 2. */
static inline uint64_t cgroup_least(cgroups groups, const char *controller, cgroup_limit *limit) {
    uint64_t least = UINT64_MAX;
    FILE *file = fopen(groups.membership, "re");
    if (!file)
        return least;
    for (char line[PATH_MAX], *rest; (rest = fgets(line, sizeof line, file));) {
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
        for (const char *name; group && (name = strsep(&controllers, ","));)
            if (!*name || strcmp(name, controller) == 0)
                least = min_u64(least, cgroup_lineage(groups.mount, name, group, limit));
    }
    fclose(file);
    return least;
}

#endif
