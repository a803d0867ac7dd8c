/* Linked into a copy of the program: a card made of the CPU's backend, for the paths that a GPU
 * takes. MOCK_THROTTLED is how many samples it throttles, each of which then reads as 1,000 s. With
 * MOCK_SHARED its memory is the host's. With MOCK_SLOW_CEILING the CPU's ceiling reads as 1 s more.
 */
#include <stdio.h>
#include <stdlib.h>

#include "model/backend.h"
#include "support/memory.h"

static backend card, cpu;
static double (*honest_measure)(timed_job *job);
static long samples_taken;

static bool is_throttled(void) {
    const char *count = getenv("MOCK_THROTTLED");
    return count && samples_taken <= strtol(count, NULL, 10);
}

static double measure(timed_job *job) {
    job->work(job->context);
    samples_taken++;
    return is_throttled() ? 1000 : 1e-3;
}

static void read_clock(clock_reading *reading) {
    reading->mhz = 1000;
    if (is_throttled())
        snprintf(reading->throttle, sizeof reading->throttle, "heat");
}

static void describe(text *out) {
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");
    text_addf(out, "gpu: Mock card\ngpu_uuid: %s\n", visible ? visible : "any");
}

static bool shares_host_memory(void) {
    return getenv("MOCK_SHARED") != NULL;
}

static uint64_t free_bytes(void) {
    return UINT64_MAX / 2;
}

static double measure_slow_ceiling(timed_job *job) {
    return honest_measure(job) + same(job->label, "cpu/ceiling");
}

int __real_main(int argc, char **argv);
int __wrap_main(int argc, char **argv);

int __wrap_main(int argc, char **argv) {
    card = cpu = *backends[SIDE_CPU];
    honest_measure = cpu.measure;
    cpu.measure = measure_slow_ceiling;
    if (getenv("MOCK_SLOW_CEILING"))
        backends[SIDE_CPU] = &cpu;
    card.describe = describe;
    card.free_bytes = free_bytes;
    card.measure = measure;
    card.read_clock = read_clock;
    card.is_throttled = is_throttled;
    card.shares_host_memory = shares_host_memory;
    backends[SIDE_GPU] = &card;
    return __real_main(argc, argv);
}

static rungs_status scan(const rungs_call *call) {
    uint32_t total = 0;
    for (uint64_t i = 0; i < call->scan.n; i++)
        ((uint32_t *)call->scan.out)[i] = total += ((const uint32_t *)call->scan.in)[i];
    return RUNGS_OK;
}

static size_t more_than_the_host_has(const rungs_call *call) {
    (void)call;
    return 2 * host_free_bytes();
}

static const rungs_rung mock = {"scan", "gpu/mock", "sum_u32", .run = scan};
RUNGS_REGISTER(mock)
static const rungs_rung greedy = {"scan", "gpu/greedy", "sum_u32", .run = scan,
                                  .scratch_bytes = more_than_the_host_has};
RUNGS_REGISTER(greedy)
