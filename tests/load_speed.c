/* load_speed FILE...: the loader's time and peak memory, beside those of plainly reading the file
 * into fresh memory. A benchmark for docs/benchmarking/files.md, not a test. */
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "datasets/load.h"

enum { REPEATS = 7 };

/* Gives the bytes that it left in memory. */
typedef bool job(const char *path, uint64_t *bytes, failure *why);

static bool read_plainly(const char *path, uint64_t *bytes, failure *why) {
    struct stat status;
    int descriptor = open(path, O_RDONLY);
    array room;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        return fail(why, "cannot open %s", path);
    bool ok = array_allocate(&room, RUNGS_U8, (uint64_t)status.st_size, why);
    *bytes = 0;
    for (ssize_t got;
         ok && (got = read(descriptor, (char *)room.values + *bytes, room.count - *bytes)) > 0;)
        *bytes += (uint64_t)got;
    array_free(&room);
    close(descriptor);
    return ok;
}

static bool load(const char *path, uint64_t *bytes, failure *why) {
    loaded_file file;
    bool ok = load_file(&(load_request){.path = path}, &file, why);
    *bytes = file.data.count * rungs_type_size(file.data.type);
    array_free(&file.data);
    return ok;
}

static double seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static int measure(const char *name, job *work, const char *path) {
    struct rusage before, after;
    getrusage(RUSAGE_SELF, &before);
    double wall = INFINITY, cpu = INFINITY;
    uint64_t bytes;
    failure why;
    for (int i = 0; i < REPEATS; i++) {
        double wall_start = seconds(CLOCK_MONOTONIC), cpu_start = seconds(CLOCK_PROCESS_CPUTIME_ID);
        if (!work(path, &bytes, &why))
            return reject(&why);
        wall = fmin(wall, seconds(CLOCK_MONOTONIC) - wall_start);
        cpu = fmin(cpu, seconds(CLOCK_PROCESS_CPUTIME_ID) - cpu_start);
        if (i == 0)
            getrusage(RUSAGE_SELF, &after);
    }
    printf("%-24s %s  wall %7.1f ms  cpu %7.1f ms  result %6.1f MB  peak %6.1f MB\n", path, name,
           1e3 * wall, 1e3 * cpu, 1e-6 * (double)bytes,
           1024e-6 * (double)(after.ru_maxrss - before.ru_maxrss));
    return EXIT_WELL;
}

/* A process each, because the peak is only ever raised. */
static bool measure_apart(const char *name, job *work, const char *path) {
    pid_t child = fork();
    if (child == 0)
        exit(measure(name, work, path));
    int status;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        if (!measure_apart("read", read_plainly, argv[i]) || !measure_apart("load", load, argv[i]))
            return EXIT_BAD_INPUT;
    return EXIT_WELL;
}
