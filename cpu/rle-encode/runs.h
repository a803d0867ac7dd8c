/* Run-length encoding in parts. A run belongs to the part in which it ends, so a part needs two
 * things from those before it: how many runs they wrote, and where the last of them ended.
 *
 * In a summary, `total` counts runs, and `first` and `last` are the positions just past the first
 * and last of them. The first counts as one until a join shows where it began. */
#ifndef RUNGS_CPU_RLE_ENCODE_RUNS_H
#define RUNGS_CPU_RLE_ENCODE_RUNS_H

#include "cpu/runtime/pipeline.h"
#include "suites/rle/elements.h"

#define NO_END UINT64_MAX
#define NO_RUNS ((summary){0, NO_END, NO_END})
#define START_OF_INPUT ((summary){0, 0, 0})

static inline summary join_runs(summary before, summary after) {
    if (before.first == NO_END || after.first == NO_END)
        return after.first == NO_END ? before : after;
    uint64_t straddling = after.first - before.last;
    uint64_t splits = straddling > RUNGS_MAX_RUN ? (straddling - 1) / RUNGS_MAX_RUN : 0;
    return (summary){before.total + splits + after.total, before.first, after.last};
}

/* Replaces each part's summary with that of everything before it, and returns the number of runs.
 */
static inline uint64_t join_parts(summary *summaries, int parts) {
    summary before = START_OF_INPUT;
    for (int part = 0; part < parts; part++) {
        summary own = summaries[part];
        summaries[part] = before;
        before = join_runs(before, own);
    }
    return before.total;
}

/* The position just past the first run to end in `part`, or NO_END. */
static inline uint64_t next_end(const rungs_rle_encode_args *args, span part) {
    const elem *in = elements_in(args->in);
    uint64_t i = part.begin, stop = min_u64(part.end, args->n - 1);
    while (i < stop && in[i] == in[i + 1])
        i++;
    return i < part.end ? i + 1 : NO_END;
}

/* Writes the run that ends just before `end`, split if it is too long. */
static inline void write_run(const rungs_rle_encode_args *args, summary *written, uint64_t end) {
    do {
        uint64_t length = __builtin_expect(end - written->last > RUNGS_MAX_RUN, 0)
                              ? RUNGS_MAX_RUN
                              : end - written->last;
        elements_out(args->values)[written->total] = elements_in(args->in)[end - 1];
        args->lengths[written->total++] = (uint32_t)length;
        written->last += length;
    } while (written->last < end);
}

static inline summary summarise_serial(rungs_rle_encode_args args, span part) {
    summary found = NO_RUNS;
    for (uint64_t end; (end = next_end(&args, part)) != NO_END; part.begin = end)
        found = join_runs(found, (summary){1, end, end});
    return found;
}

static inline summary encode_serial(rungs_rle_encode_args args, span part, summary written) {
    for (uint64_t end; (end = next_end(&args, part)) != NO_END; part.begin = end)
        write_run(&args, &written, end);
    return written;
}

#endif
