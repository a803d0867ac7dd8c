/* A sort to start from: 32 stable splits, by one bit each, lowest first.
 * Outputs and scratch arrive full of junk, and any length may be 0. */
#include "suites/sort/arguments.h"

typedef struct columns {
    uint32_t *keys, *values; /* `values` is null for keys alone */
} columns;

/* First the keys that have a 0 in this bit, and then those that have a 1, each in their order. */
static void split(columns from, columns to, uint64_t n, int bit) {
    uint64_t next[2] = {0, 0};
    for (uint64_t i = 0; i < n; i++)
        next[1] += !(from.keys[i] >> bit & 1);
    for (uint64_t i = 0; i < n; i++) {
        uint64_t place = next[from.keys[i] >> bit & 1]++;
        to.keys[place] = from.keys[i];
        if (from.values)
            to.values[place] = from.values[i];
    }
}

/* Scratch may start at any address, so there is room to round it up. */
static size_t scratch_bytes(const rungs_call *call) {
    return (2 * RUNGS_ARGUMENTS(rungs_sort_args, call)->n + 1) * sizeof(uint32_t);
}

static rungs_status run(const rungs_call *call) {
    const rungs_sort_args *args = RUNGS_ARGUMENTS(rungs_sort_args, call);
    uint32_t *room = (uint32_t *)((char *)call->scratch + -(uintptr_t)call->scratch % 4);
    columns in = {(uint32_t *)args->keys, (uint32_t *)args->values};
    columns out = {args->sorted, args->sorted_values};
    columns spare = {room, args->pairs ? room + args->n : NULL};
    for (int bit = 0; bit < 32; bit += 2) {
        split(bit ? out : in, spare, args->n, bit);
        split(spare, out, args->n, bit + 1);
    }
    return RUNGS_OK;
}

static const rungs_rung rung = {
    .problem = "sort",
    .name = "cpu/starter",
    .variant = "u32",
    .idea = "Splits the keys by each bit in turn, lowest first.",
    .work = "64n",
    .depth = "64n",
    .scratch_bytes = scratch_bytes,
    .run = run,
};
RUNGS_REGISTER(rung)
