/* The passes of cpu/scalar, on a pool of threads. Each thread counts the digits of its own share.
 * The counts are scanned digit by digit and, within a digit, share by share, which tells every
 * thread where its keys go and keeps equal digits in order.
 *
 * Work 2dn, and depth d (2n/p + 256p), for keys of d bytes. Memory limits it: every pass reads the
 * keys twice, and reads each line of its output before writing to it. */
#include "cpu/runtime/rung.h"
#include "suites/sort/keys.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

typedef struct columns {
    key_bits *keys;
    uint32_t *values; /* null for keys alone */
} columns;

typedef struct pass {
    columns from, to;
    uint64_t n;
    int shift;
    uint64_t (*table)[DIGITS]; /* a row for each share: its counts, and then its places */
} pass;

static void count_share(void *context, int part, int parts) {
    pass job = *(const pass *)context;
    span share = span_share(job.n, part, parts);
    uint64_t counts[DIGITS] = {0};
    for (uint64_t i = share.begin; i < share.end; i++)
        counts[digit_of(job.from.keys[i], job.shift, DIGIT_BITS)]++;
    memcpy(job.table[part], counts, sizeof counts);
}

static void scan_counts(uint64_t (*table)[DIGITS], int parts) {
    uint64_t total = 0;
    for (int digit = 0; digit < DIGITS; digit++)
        for (int part = 0; part < parts; part++) {
            uint64_t count = table[part][digit];
            table[part][digit] = total;
            total += count;
        }
}

static void move_share(void *context, int part, int parts) {
    pass job = *(const pass *)context;
    span share = span_share(job.n, part, parts);
    uint64_t *next = job.table[part];
    for (uint64_t i = share.begin; i < share.end; i++) {
        key_bits key = job.from.keys[i];
        uint64_t place = next[digit_of(key, job.shift, DIGIT_BITS)]++;
        job.to.keys[place] = key;
        if (job.from.values)
            job.to.values[place] = job.from.values[i];
    }
}

static size_t scratch_bytes(const rungs_call *call) {
    const rungs_sort_args *args = RUNGS_ARGUMENTS(rungs_sort_args, call);
    return CACHE_LINE + (size_t)threads_of(call) * DIGITS * sizeof(uint64_t) +
           args->n * (sizeof(key_bits) + args->pairs * sizeof(uint32_t));
}

static rungs_status run(const rungs_call *call) {
    const rungs_sort_args *args = RUNGS_ARGUMENTS(rungs_sort_args, call);
    int parts = threads_of(call);
    pass job = {.from = {(key_bits *)args->keys, (uint32_t *)args->values},
                .n = args->n,
                .table = align_pointer(call->scratch, CACHE_LINE)};
    columns out = {args->sorted, args->sorted_values}, spare = {(key_bits *)(job.table + parts)};
    spare.values = args->pairs ? (uint32_t *)(spare.keys + args->n) : NULL;
    for (; job.shift < KEY_BITS; job.shift += DIGIT_BITS) {
        job.to = job.shift / DIGIT_BITS % 2 ? out : spare;
        pool_run_parts(parts, count_share, &job);
        scan_counts(job.table, parts);
        pool_run_parts(parts, move_share, &job);
        job.from = job.to;
    }
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "sort",
    .name = "cpu/pthreads",
    .variant = RUNGS_VARIANT,
    .idea = "Each thread counts and moves its own share of the keys, for each byte in turn.",
    .work = "2dn",
    .depth = "d (2n/p + 256p)",
    .knobs = {RUNGS_KNOB_THREADS},
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
