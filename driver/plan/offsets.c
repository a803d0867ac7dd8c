#include "driver/plan/offsets.h"

#include "model/buffers.h"
#include "support/suggest.h"

bool is_aligned(const offsets *shifted) {
    return memcmp(shifted, &(offsets){0}, sizeof *shifted) == 0;
}

/* A rung sees only the output of an update. */
const char *offset_name(const bench_case *job, int place) {
    if (place == SCRATCH_OFFSET)
        return "scratch";
    int count = buffer_count(job);
    bool is_seen = place < count && job->buffers[place].role != RUNGS_PRIVATE &&
                   !(place + 1 < count && start_of_update(job, place + 1) == place);
    return is_seen ? job->buffers[place].name : NULL;
}

/* A null name stands for all. */
static bool set_offset(const char *name, const char *number, const bench_case *job,
                       offsets *shifted, failure *why) {
    uint64_t elements;
    if (!parse_count(number, &elements, why))
        return fail(why, "--offset: %s", why->message);
    if (elements > LARGEST_OFFSET)
        return fail(why, "--offset %s is too large: the limit is %d", number, LARGEST_OFFSET);
    strings names = {0};
    for (int place = 0; place <= SCRATCH_OFFSET; place++) {
        const char *own = offset_name(job, place);
        if (own)
            strings_add(&names, own);
        if (own && (!name || same(name, own)))
            shifted->by[place] = (uint8_t)elements;
    }
    bool ok = !name || strings_find(&names, name) >= 0 ||
              fail_unknown(why, "buffer in --offset", name, &names);
    strings_free(&names);
    return ok;
}

bool parse_offsets(const char *typed, const bench_case *job, offsets *shifted, failure *why) {
    *shifted = (offsets){0};
    if (!strchr(typed, ':'))
        return set_offset(NULL, typed, job, shifted, why);
    strings parts = strings_split(typed, '+');
    bool ok = true;
    for (size_t i = 0; ok && i < parts.count; i++) {
        char *colon = strrchr(parts.items[i], ':');
        if (colon)
            *colon = '\0';
        ok = colon ? set_offset(parts.items[i], colon + 1, job, shifted, why)
                   : fail(why, "--offset %s: write BUFFER:N for each, as in in:1+out:3", typed);
    }
    strings_free(&parts);
    return ok;
}

void describe_offsets(const offsets *shifted, const bench_case *job, text *out) {
    text apart = {0};
    bool all_alike = true;
    for (int place = 0; place <= SCRATCH_OFFSET; place++) {
        const char *name = offset_name(job, place);
        all_alike &= !name || shifted->by[place] == shifted->by[SCRATCH_OFFSET];
        if (name && shifted->by[place])
            text_addf(&apart, "%s%s:%d", apart.length ? "+" : "", name, shifted->by[place]);
    }
    if (all_alike)
        text_addf(out, "%d", shifted->by[SCRATCH_OFFSET]);
    else
        text_add(out, text_string(&apart));
    text_free(&apart);
}
