/* The CPU's side of the backend table: host memory, the host's clock, and cache flushes. */
#include "model/backend.h"

#include <math.h>
#include <stdlib.h>

#include "core/portable.h"
#include "cpu/runtime/counting.h"
#include "cpu/runtime/machine.h"
#include "cpu/runtime/pool.h"
#include "results/counters.h"
#include "support/memory.h"
#include "timing/summary.h"

enum { SHARED_FROM_BYTES = 8 << 20, MOST_CALLS_IN_A_SAMPLE = 64, NAPS = 8 };

/* Huge pages would put in[i] and out[i] a whole number of MiB apart. A Xeon then takes a load for
 * one of the stores just before it, and a loop of overlapping stores runs five times slower. */
enum { STAGGER_BYTES = 17 * 4096 };

/* Long enough that reading the clock is a fraction of a percent. */
static const double SHORTEST_WARM_SAMPLE = 10e-6;
/* Long enough for a thread that has decided to sleep to have done so. */
static const double NAP_SECONDS = 30e-6;

/* Setting up a large buffer on all cores also spreads its pages over their memory nodes. */
typedef struct chore {
    enum { FILL, COPY, FLUSH } kind;
    char *to;
    const char *from;
    int byte;
    uint64_t bytes;
} chore;

static void do_share(void *context, int worker, int workers) {
    const chore *whole = context;
    uint64_t share = round_up(ceil_div(whole->bytes, (uint64_t)workers), 4096);
    uint64_t first = min_u64(whole->bytes, share * (uint64_t)worker);
    uint64_t bytes = min_u64(share, whole->bytes - first);
    if (whole->kind == FILL)
        memset(whole->to + first, whole->byte, bytes);
    else if (whole->kind == COPY)
        memcpy(whole->to + first, whole->from + first, bytes);
    else
        flush_from_caches(whole->from + first, bytes);
}

static void do_chore(chore whole) {
    if (whole.bytes)
        pool_run(whole.bytes < SHARED_FROM_BYTES ? 1 : 0, do_share, &whole);
}

static void fill(void *memory, int byte, uint64_t bytes) {
    do_chore((chore){FILL, .to = memory, .byte = byte, .bytes = bytes});
}

static void copy(void *to, const void *from, uint64_t bytes) {
    do_chore((chore){COPY, .to = to, .from = from, .bytes = bytes});
}

static void make_cold(const timed_job *job) {
    uint64_t total = 0;
    for (int i = 0; i <= MAX_BUFFERS; i++)
        total += job->touched[i].bytes;
    /* Data far larger than the caches pushes itself out. */
    if (total >= 4 * last_level_cache_bytes() && total >= 1 << 30)
        return;
    for (int i = 0; i <= MAX_BUFFERS; i++)
        do_chore((chore){FLUSH, .from = job->touched[i].start, .bytes = job->touched[i].bytes});
}

static double time_calls(const timed_job *job, int calls) {
    double began = seconds_now();
    for (int i = 0; i < calls; i++)
        job->work(job->context);
    return (seconds_now() - began) / calls;
}

static void do_nothing(void *context, int worker, int workers) {
    (void)context, (void)worker, (void)workers;
}

/* The longer a core has idled, the slower it wakes, so a sample would pay for whichever rung ran
 * before it. A few short naps leave every core in the same light sleep. */
static void rouse_cores(void) {
    for (int nap = 0; nap < NAPS; nap++) {
        pool_run(0, do_nothing, NULL);
        pool_await_sleep();
        for (double began = seconds_now(); seconds_now() - began < NAP_SECONDS;)
            continue;
    }
}

static double time_cold_call(timed_job *job) {
    long sleeps = sleeps_of_other_threads();
    double seconds = time_calls(job, 1);
    if (job->threaded) {
        wait_for_other_threads_to_park();
        job->worked_alone = sleeps_of_other_threads() == sleeps;
    }
    return seconds;
}

static double measure(timed_job *job) {
    if (job->reset)
        job->reset(job->context);
    if (job->cold)
        make_cold(job);
    wait_for_other_threads_to_park();
    /* The naps chill the caller's core too, which only a call that needs the others must bear. */
    if (job->threaded && !job->worked_alone)
        rouse_cores();
    if (job->cold)
        return time_cold_call(job);
    double warming = time_calls(job, 1);
    if (job->reset) {
        job->reset(job->context);
        return time_calls(job, 1);
    }
    return time_calls(job, (int)fmin(MOST_CALLS_IN_A_SAMPLE, ceil(SHORTEST_WARM_SAMPLE / warming)));
}

static void count(timed_job *job, counters *found) {
    found->of[COUNTED_UNITS] = pool_cores();
    count_on_cpu(job, measure, found);
}

static bool always_works(failure *why) {
    (void)why;
    return true;
}

static struct CUstream_st *no_stream(void) {
    return NULL;
}

static const void *view(const void *memory, uint64_t bytes) {
    (void)bytes;
    return memory;
}

static const backend cpu_backend = {
    .open = always_works,
    .describe = describe_cpu,
    .stream = no_stream,
    .free_bytes = host_free_bytes,
    .allocate = allocate_pages,
    .release = free,
    .fill = fill,
    .copy = copy,
    .view = view,
    .finish = always_works,
    .measure = measure,
    .count = count,
    .cores = pool_cores,
    .stagger_bytes = STAGGER_BYTES,
};
REGISTER_BACKEND(SIDE_CPU, cpu_backend)
