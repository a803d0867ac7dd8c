/* Clusters often set variables that make OpenMP confine its threads. Its runtime then binds the
 * main thread as it loads, and every later thread and process inherits that one core. All rungs
 * must have the same cores, so the program drops these variables before any library starts. */
#include <stdlib.h>
#include <unistd.h>

static void drop_bindings(int argc, char **argv, char **environment) {
    static const char *const names[] = {"OMP_PROC_BIND", "OMP_PLACES",        "OMP_THREAD_LIMIT",
                                        "OMP_DYNAMIC",   "GOMP_CPU_AFFINITY", "KMP_AFFINITY"};
    (void)argc, (void)argv;
    environ = environment; /* the C library has not started either */
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        unsetenv(names[i]);
}

__attribute__((section(".preinit_array"),
               used)) static void (*const before_libraries)(int, char **, char **) = drop_bindings;
