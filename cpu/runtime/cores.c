#include "cpu/runtime/cores.h"

#include <dlfcn.h>
#include <link.h>

static core_set mask_of(pid_t thread) {
    core_set mask = {0};
    sched_getaffinity(thread, sizeof mask, mask.bits);
    return mask;
}

static void add_cores(core_set *to, const core_set *more) {
    CPU_OR_S(sizeof *to, to->bits, to->bits, more->bits);
}

/* An OpenMP runtime makes its places of the process's cores, and only then binds threads to them.
 * So the places remember what the threads' masks have lost. */
static void add_places(core_set *given, const core_set masks[2], void *runtime) {
    int (*count_places)(void) = dlsym(runtime, "omp_get_num_places");
    int (*count_cores)(int) = dlsym(runtime, "omp_get_place_num_procs");
    void (*list_cores)(int, int *) = dlsym(runtime, "omp_get_place_proc_ids");
    if (!count_places || !count_cores || !list_cores) {
        dlerror(); /* which the program must not take for its own */
        return;
    }
    core_set all = {0};
    bool bound = false;
    for (int place = 0; place < count_places(); place++) {
        int count = count_cores(place), *cores = calloc((size_t)count + 1, sizeof *cores);
        if (!cores)
            return;
        list_cores(place, cores);
        core_set own = {0};
        for (int i = 0; i < count; i++)
            CPU_SET_S(cores[i], sizeof own, own.bits);
        free(cores);
        for (int i = 0; i < 2; i++)
            bound |= CPU_EQUAL_S(sizeof own, own.bits, masks[i].bits);
        add_cores(&all, &own);
    }
    if (bound)
        add_cores(given, &all);
}

typedef struct library_search {
    int skipped;
    char path[PATH_MAX];
} library_search;

/* The runtimes are libgomp, libomp and the like. One that came with a plugin or a Python module has
 * no global symbols, and may have been renamed. */
static int find_runtime(struct dl_phdr_info *library, size_t size, void *context) {
    (void)size;
    library_search *search = context;
    if (!strstr(basename(library->dlpi_name), "omp") || search->skipped-- > 0)
        return 0;
    return snprintf(search->path, sizeof search->path, "%s", library->dlpi_name);
}

core_set cores_given(void) {
    core_set masks[2] = {mask_of(0), mask_of(getpid())}, given = masks[0];
    add_cores(&given, &masks[1]);
    bool may_be_bound = getenv("OMP_PROC_BIND") || getenv("OMP_PLACES") ||
                        getenv("GOMP_CPU_AFFINITY") || getenv("KMP_AFFINITY");
    for (int found = 0; may_be_bound; found++) {
        library_search search = {found};
        if (!dl_iterate_phdr(find_runtime, &search))
            break;
        void *runtime = dlopen(search.path, RTLD_LAZY | RTLD_NOLOAD);
        if (runtime) {
            add_places(&given, masks, runtime);
            dlclose(runtime);
        }
    }
    return given;
}

static uint64_t quota_of_group(const char *folder, bool unified) {
    uint64_t quota = labelled_number(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", "", 0);
    uint64_t period = unified ? labelled_number(folder, "cpu.max", " ", 0)
                              : labelled_number(folder, "cpu.cfs_period_us", "", 0);
    return quota && period ? ceil_div(quota, period) : UINT64_MAX;
}

int cores_allowed(cgroups groups) {
    core_set given = cores_given();
    uint64_t cores = max_u64(1, (uint64_t)CPU_COUNT_S(sizeof given, given.bits));
    return (int)min_u64(cores, cgroup_least(groups, "cpu", quota_of_group));
}
