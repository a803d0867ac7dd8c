#include "cpu/runtime/counting.h"

#include <dirent.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "results/counters.h"
#include "support/alloc.h"
#include "timing/summary.h"

static const struct {
    uint64_t event;
    counter figure;
    const char *name;
} EVENTS[] = {{PERF_COUNT_HW_CPU_CYCLES, COUNTED_CYCLES, "cycles"},
              {PERF_COUNT_HW_INSTRUCTIONS, COUNTED_INSTRUCTIONS, "instructions"},
              {PERF_COUNT_HW_BRANCH_MISSES, COUNTED_BRANCH_MISSES, "branch misses"},
              {PERF_COUNT_HW_CACHE_MISSES, COUNTED_CACHE_MISSES, "cache misses"}};

/* Beside the values of errno: the event was not on a counter for all of the call. */
enum { CROWDED_OUT = -1 };
/* Below this, reading the clocks would be much of the processor's time. */
static const double SHORTEST_CLOCKED_CALL = 100e-6;

typedef struct reading {
    uint64_t value, enabled, running;
} reading;

typedef struct watched_thread {
    pid_t id;
    int descriptor;
} watched_thread;

/* One event in one call, so that it never has to share a counter with the others. */
typedef struct watch {
    const timed_job *job;
    counters *found;
    watched_thread *threads;
    size_t count;
    int error;
    reading during;
} watch;

static void open_watch(watch *self, const uint64_t *event) {
    /* Threads that the rung starts inherit the event. Users may count only their own code. */
    struct perf_event_attr wanted = {.type = PERF_TYPE_HARDWARE,
                                     .size = sizeof wanted,
                                     .config = event ? *event : 0,
                                     .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED |
                                                    PERF_FORMAT_TOTAL_TIME_RUNNING,
                                     .inherit = 1,
                                     .exclude_kernel = 1,
                                     .exclude_hv = 1};
    DIR *folder = opendir("/proc/self/task");
    self->error = folder ? 0 : errno;
    for (const struct dirent *entry; folder && !self->error && (entry = readdir(folder));) {
        watched_thread one = {(pid_t)strtol(entry->d_name, NULL, 10), -1};
        if (one.id && event)
            one.descriptor =
                (int)syscall(SYS_perf_event_open, &wanted, one.id, -1, -1, PERF_FLAG_FD_CLOEXEC);
        if (one.id && (one.descriptor >= 0 || !event))
            APPEND(self->threads, self->count, one);
        else if (one.id && errno != ESRCH)
            self->error = errno;
    }
    if (folder)
        closedir(folder);
}

static void close_watch(const watch *self) {
    for (size_t i = 0; i < self->count; i++)
        if (self->threads[i].descriptor >= 0)
            close(self->threads[i].descriptor);
    free(self->threads);
}

static reading read_event(watch *self) {
    reading total = {0};
    for (size_t i = 0; i < self->count; i++) {
        reading one = {0};
        if (read(self->threads[i].descriptor, &one, sizeof one) != sizeof one)
            self->error = CROWDED_OUT;
        total = (reading){total.value + one.value, total.enabled + one.enabled,
                          total.running + one.running};
    }
    return total;
}

static void work_under_event(void *context) {
    watch *self = context;
    reading before = read_event(self);
    self->job->work(self->job->context);
    reading after = read_event(self);
    self->during = (reading){after.value - before.value, after.enabled - before.enabled,
                             after.running - before.running};
}

/* Linux books a running thread's time only at a tick, or when that thread's own clock is read. */
static double processor_seconds(const watch *self) {
    enum { THREAD_CLOCK = 6 }; /* the low bits of the clock that pthread_getcpuclockid gives */
    struct timespec now;
    for (size_t i = 0; i < self->count; i++)
        clock_gettime((clockid_t)(~(unsigned)self->threads[i].id << 3 | THREAD_CLOCK), &now);
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void work_under_clocks(void *context) {
    const watch *self = context;
    double *of = self->found->of;
    struct rusage before, after;
    getrusage(RUSAGE_SELF, &before);
    double outer = seconds_now(), used = processor_seconds(self), began = seconds_now();
    self->job->work(self->job->context);
    of[COUNTED_SECONDS] = seconds_now() - began;
    used = processor_seconds(self) - used;
    outer = seconds_now() - outer;
    getrusage(RUSAGE_SELF, &after);
    of[COUNTED_BUSY_UNITS] = of[COUNTED_SECONDS] < SHORTEST_CLOCKED_CALL ? NAN : used / outer;
    of[COUNTED_PAGE_FAULTS] = (double)(after.ru_minflt - before.ru_minflt);
}

static void reset_watched(void *context) {
    const watch *self = context;
    self->job->reset(self->job->context);
}

static void call_watched(watch *self, void (*work)(void *), double (*measure)(timed_job *)) {
    timed_job wrapped = *self->job;
    wrapped.work = work;
    wrapped.reset = self->job->reset ? reset_watched : NULL;
    wrapped.context = self;
    measure(&wrapped);
}

static const char *advice_for(int error) {
    if (error == EACCES || error == EPERM)
        return "they are forbidden; allow them with `sysctl kernel.perf_event_paranoid=2`, and in "
               "a container with --cap-add PERFMON";
    if (error == ENOENT || error == ENODEV || error == EOPNOTSUPP || error == ENOSYS)
        return "this machine offers no such perf events; a virtual one needs its host to pass "
               "the performance counters through";
    if (error == CROWDED_OUT)
        return "they were not counted throughout; stop other profilers, and use taskset to keep "
               "to one kind of core";
    return error == EMFILE ? "there are too many threads for `ulimit -n`" : strerror(error);
}

void count_on_cpu(const timed_job *job, double (*measure)(timed_job *job), counters *found) {
    watch clocks = {job, found};
    open_watch(&clocks, NULL);
    call_watched(&clocks, work_under_clocks, measure);
    close_watch(&clocks);

    text missing = {0};
    int error = 0;
    for (size_t i = 0; i < COUNT_OF(EVENTS); i++) {
        watch one = {job, found};
        open_watch(&one, &EVENTS[i].event);
        if (!one.error)
            call_watched(&one, work_under_event, measure);
        if (!one.error && one.during.running < one.during.enabled)
            one.error = CROWDED_OUT;
        if (one.error)
            text_add_item(&missing, ", ", EVENTS[i].name);
        else
            found->of[EVENTS[i].figure] = (double)one.during.value;
        error = error ? error : one.error;
        close_watch(&one);
    }
    if (error)
        snprintf(found->missing, sizeof found->missing, "the CPU's counters (%s) are missing: %s",
                 missing.chars, advice_for(error));
    text_free(&missing);
}
