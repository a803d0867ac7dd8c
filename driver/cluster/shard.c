#include "driver/cluster/shard.h"

#include <stdio.h>
#include <stdlib.h>

#include "support/alloc.h"
#include "support/text.h"

bool parse_shard(const char *typed, shard *which, failure *why) {
    *which = (shard){0};
    if (!typed || !*typed)
        return true;
    strings halves = strings_split(typed, '/');
    uint64_t index = 0, count = 0;
    bool ok = halves.count == 2 && parse_count(halves.items[0], &index, why) &&
              parse_count(halves.items[1], &count, why) && index >= 1 && index <= count &&
              count <= MOST_SHARDS;
    strings_free(&halves);
    if (ok)
        *which = (shard){index, count};
    return ok || fail(why, "--shard takes I/N, with I from 1 to N and N up to %d, not '%s'",
                      MOST_SHARDS, typed);
}

short_text format_shard(shard which) {
    short_text out = {""};
    if (which.count)
        snprintf(out.chars, sizeof out.chars, "%zu/%zu", which.index, which.count);
    return out;
}

static int longest_first(const void *left, const void *right, void *lengths) {
    size_t a = *(const size_t *)left, b = *(const size_t *)right;
    const uint64_t *length = lengths;
    if (length[a] != length[b])
        return length[a] > length[b] ? -1 : 1;
    return a < b ? -1 : 1;
}

static size_t least_loaded(const uint64_t *loads, size_t count) {
    size_t least = 0;
    for (size_t i = 1; i < count; i++)
        least = loads[i] < loads[least] ? i : least;
    return least;
}

counts places_in_shard(shard which, const uint64_t *lengths, size_t count) {
    if (!which.count)
        which = (shard){1, 1};
    size_t *order = must_calloc(count, sizeof *order);
    bool *ours = must_calloc(count, sizeof *ours);
    uint64_t *loads = must_calloc(which.count, sizeof *loads);
    for (size_t i = 0; i < count; i++)
        order[i] = i;
    qsort_r(order, count, sizeof *order, longest_first, (void *)lengths);
    for (size_t i = 0; i < count; i++) {
        size_t taker = least_loaded(loads, which.count);
        loads[taker] += lengths[order[i]] + 1;
        ours[order[i]] = taker + 1 == which.index;
    }
    counts places = {0};
    for (size_t i = 0; i < count; i++)
        if (ours[i])
            APPEND(places.items, places.count, i);
    free(order);
    free(ours);
    free(loads);
    return places;
}
