#ifndef RUNGS_CPU_CORES_H
#define RUNGS_CPU_CORES_H

/* The cores in this thread's affinity mask, or fewer if a control group's CPU quota (version 1 or
 * 2, rounded up) says so. `membership` is a file like /proc/self/cgroup, and `mount` is where the
 * groups are. At least 1. */
int cores_allowed(const char *membership, const char *mount);

#endif
