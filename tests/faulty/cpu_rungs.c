/* Scans that are wrong on purpose, loaded as a plugin to prove that the checker catches each kind
 * of fault. cpu/sound is the control. */
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "rungs_plugin.h"

static rungs_status sound(const rungs_call *call) {
    const uint32_t *in = call->scan.in;
    uint32_t *out = call->scan.out, total = 0;
    for (uint64_t i = 0; i < call->scan.n; i++) {
        uint32_t before = total;
        total += in[i];
        out[i] = call->scan.kind == RUNGS_EXCLUSIVE ? before : total;
    }
    return RUNGS_OK;
}

static rungs_status sound_for(const rungs_call *call, uint64_t n) {
    rungs_call shorter = *call;
    shorter.scan.n = n;
    return sound(&shorter);
}

static rungs_status off_by_one(const rungs_call *call) {
    rungs_call other_kind = *call;
    other_kind.scan.kind = call->scan.kind == RUNGS_EXCLUSIVE ? RUNGS_INCLUSIVE : RUNGS_EXCLUSIVE;
    return sound(&other_kind);
}

static rungs_status unwritten_tail(const rungs_call *call) {
    return sound_for(call, call->scan.n / 32 * 32);
}

static rungs_status past_the_end(const rungs_call *call) {
    ((uint32_t *)call->scan.out)[call->scan.n] = 0;
    return sound(call);
}

/* As a loop that runs one step too far would. */
static rungs_status copies_past_the_end(const rungs_call *call) {
    ((uint32_t *)call->scan.out)[call->scan.n] = ((const uint32_t *)call->scan.in)[call->scan.n];
    return sound(call);
}

static rungs_status before_the_start(const rungs_call *call) {
    ((uint32_t *)call->scan.out)[-1] = 0;
    return sound(call);
}

static size_t eight_bytes(const rungs_call *call) {
    (void)call;
    return 8;
}

static rungs_status past_the_scratch(const rungs_call *call) {
    memset(call->scratch, 0, call->scratch_bytes + 1);
    return sound(call);
}

static rungs_status trusts_scratch(const rungs_call *call) {
    sound(call);
    *(uint32_t *)call->scan.out += *(const uint32_t *)call->scratch;
    return RUNGS_OK;
}

static rungs_status changes_input(const rungs_call *call) {
    sound(call);
    ((uint32_t *)call->scan.in)[call->scan.n / 2]++;
    return RUNGS_OK;
}

static rungs_status only_at_first(const rungs_call *call) {
    static int calls;
    return calls++ < 2 ? sound(call) : RUNGS_OK;
}

static rungs_status remembers(const rungs_call *call) {
    static uint32_t answer[4096];
    static uint64_t known;
    if (known != call->scan.n) {
        sound(call);
        known = call->scan.n <= 4096 ? call->scan.n : 0;
        memcpy(answer, call->scan.out, known * sizeof *answer);
    }
    memcpy(call->scan.out, answer, known * sizeof *answer);
    return RUNGS_OK;
}

static rungs_status needs_alignment(const rungs_call *call) {
    return sound_for(call, (uintptr_t)call->scan.in % 16 ? 0 : call->scan.n);
}

static rungs_status bad_at_one_setting(const rungs_call *call) {
    return rungs_knob_value(call, "flavour") == 1 ? off_by_one(call) : sound(call);
}

static rungs_status needs_stagger(const rungs_call *call) {
    uintptr_t apart = (uintptr_t)call->scan.out - (uintptr_t)call->scan.in;
    return apart % (1 << 20) ? sound(call) : RUNGS_BAD_ARGUMENT;
}

static rungs_status reports_error(const rungs_call *call) {
    sound(call);
    return RUNGS_BAD_ARGUMENT;
}

static rungs_status crashes(const rungs_call *call) {
    signal(SIGSEGV, SIG_DFL);
    raise(SIGSEGV);
    return sound(call);
}

static rungs_status exits(const rungs_call *call) {
    (void)call;
    _exit(0);
}

static rungs_status hangs(const rungs_call *call) {
    sleep(100);
    return sound(call);
}

/* Slow enough for a test to interrupt a run part of the way through. */
static rungs_status dawdles(const rungs_call *call) {
    usleep(10000);
    return sound(call);
}

static rungs_status compose(const rungs_call *call, int swapped, uint64_t missed) {
    const rungs_affine *in = call->scan.in;
    rungs_affine *out = call->scan.out, total = {1, 0};
    for (uint64_t i = 0; i < call->scan.n; i++) {
        rungs_affine first = swapped ? in[i] : total, second = swapped ? total : in[i];
        if (i != missed)
            total = (rungs_affine){second.a * first.a, second.a * first.b + second.b};
        out[i] = total;
    }
    return RUNGS_OK;
}

static rungs_status swapped(const rungs_call *call) {
    return compose(call, 1, UINT64_MAX);
}

static rungs_status misses_one(const rungs_call *call) {
    return compose(call, 0, 40);
}

static rungs_status only_multipliers(const rungs_call *call) {
    uint32_t product = 1;
    for (uint64_t i = 0; i < call->scan.n; i++)
        ((rungs_affine *)call->scan.out)[i].a = product *=
            ((const rungs_affine *)call->scan.in)[i].a;
    return RUNGS_OK;
}

static rungs_status sum_floats(const rungs_call *call, uint64_t lost_from, uint64_t lost) {
    double total = 0;
    for (uint64_t i = 0; i < call->scan.n; i++) {
        total += i - lost_from < lost ? 0 : ((const float *)call->scan.in)[i];
        ((float *)call->scan.out)[i] = (float)total;
    }
    return RUNGS_OK;
}

static rungs_status not_a_number(const rungs_call *call) {
    sum_floats(call, 0, 0);
    ((float *)call->scan.out)[call->scan.n - 1] = NAN;
    return RUNGS_OK;
}

static rungs_status loses_a_tile(const rungs_call *call) {
    return sum_floats(call, call->scan.n - 1000, 256);
}

static rungs_status wobbles(const rungs_call *call) {
    static int calls;
    float *last = (float *)call->scan.out + call->scan.n - 1;
    sum_floats(call, 0, 0);
    *last = calls++ % 2 ? nextafterf(*last, 0) : *last;
    return RUNGS_OK;
}

#define FAULTY(function, ...)                                                                      \
    static const rungs_rung function##_rung = {"scan", "cpu/" #function, __VA_ARGS__,              \
                                               .run = function};                                   \
    RUNGS_REGISTER(function##_rung)

FAULTY(sound, "sum_u32")
FAULTY(off_by_one, "sum_u32")
FAULTY(unwritten_tail, "sum_u32")
FAULTY(past_the_end, "sum_u32")
FAULTY(copies_past_the_end, "sum_u32")
FAULTY(before_the_start, "sum_u32")
FAULTY(past_the_scratch, "sum_u32", .scratch_bytes = eight_bytes)
FAULTY(trusts_scratch, "sum_u32", .scratch_bytes = eight_bytes)
FAULTY(changes_input, "sum_u32")
FAULTY(only_at_first, "sum_u32")
FAULTY(remembers, "sum_u32")
FAULTY(needs_alignment, "sum_u32")
FAULTY(needs_stagger, "sum_u32")
FAULTY(bad_at_one_setting, "sum_u32", .knobs = {{"flavour", "a test", "good,bad", "good"}})
FAULTY(reports_error, "sum_u32")
FAULTY(crashes, "sum_u32")
FAULTY(exits, "sum_u32")
FAULTY(hangs, "sum_u32")
FAULTY(dawdles, "sum_u32")
FAULTY(swapped, "affine")
FAULTY(misses_one, "affine")
FAULTY(only_multipliers, "affine")
FAULTY(not_a_number, "sum_f32")
FAULTY(loses_a_tile, "sum_f32")
FAULTY(wobbles, "sum_f32", .flags = RUNGS_REPEATABLE)
