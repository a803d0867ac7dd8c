#include "driver/sweep/ceiling_work.h"

#include <inttypes.h>

#include "core/portable.h"
#include "driver/sweep/inspect.h"
#include "model/workload.h"

/* Walks through the counted buffers of one role. */
typedef struct cursor {
    rungs_role role;
    int index;
    uint64_t done;
} cursor;

static uint64_t bytes_left(cursor *at, const bench_case *job) {
    for (; at->index < buffer_count(job); at->index++, at->done = 0) {
        const buffer *buf = &job->buffers[at->index];
        if (buf->role == at->role && buf->counted && at->done < used_bytes(buf))
            return used_bytes(buf) - at->done;
    }
    return 0;
}

static uint32_t sum_of_words(const char *bytes, uint64_t length) {
    uint32_t sum = 0, tail = 0;
#pragma omp parallel for reduction(+ : sum) if (length > 1 << 24)
    for (uint64_t i = 0; i < length / 4; i++) {
        uint32_t word;
        memcpy(&word, bytes + 4 * i, sizeof word);
        sum += word;
    }
    memcpy(&tail, bytes + length / 4 * 4, length % 4);
    return sum + tail;
}

/* Copies while there is both something to read and something to write, then reads or fills the
 * rest. A buffer is cut only at aligned places, so a short end becomes a move of its own. */
static void plan_traffic(ceiling_work *work, const stage *on, const bench_case *job) {
    cursor reading = {RUNGS_INPUT}, writing = {RUNGS_OUTPUT};
    _Static_assert(TRAFFIC_MAX_MOVES >= 2 * MAX_BUFFERS, "a buffer may end in two moves");
    for (int count = 0; count < TRAFFIC_MAX_MOVES; work->traffic.move_count = ++count) {
        uint64_t to_read = bytes_left(&reading, job), to_write = bytes_left(&writing, job);
        if (!to_read && !to_write)
            return;
        uint64_t both = min_u64(to_read, to_write);
        if (to_read != to_write)
            both -= both % TRAFFIC_ALIGNMENT;
        bool reads = both || !to_write || (to_read && to_read < to_write), writes = both || !reads;
        traffic_move *move = &work->traffic.moves[count];
        move->bytes = both ? both : reads ? to_read : to_write;
        if (reads) {
            move->from = on->buffers[reading.index].start + reading.done;
            work->host_sources[count] =
                (const char *)job->buffers[reading.index].values + reading.done;
            reading.done += move->bytes;
        }
        if (writes) {
            move->to = on->buffers[writing.index].start + writing.done;
            writing.done += move->bytes;
        } else {
            work->expected_checksum += sum_of_words(work->host_sources[count], move->bytes);
        }
    }
}

void plan_ceiling_work(ceiling_work *work, const stage *on, const bench_case *job) {
    uint32_t *checksum = (uint32_t *)(void *)on->checksum.start;
    *work = (ceiling_work){.traffic.checksum = checksum,
                           .arithmetic = {ceil_div(job->operations, 2), 1, checksum}};
    if (job->problem->counts_operations)
        work->expected_checksum = (uint32_t)work->arithmetic.pairs;
    else
        plan_traffic(work, on, job);
}

const void *ceiling_argument(const ceiling_work *work, const bench_case *job) {
    return job->problem->counts_operations ? (const void *)&work->arithmetic : &work->traffic;
}

bool ceiling_work_was_done(const ceiling_work *work, const stage *on, uint32_t calls,
                           failure *fault) {
    for (int i = 0; i < work->traffic.move_count; i++) {
        const traffic_move *move = &work->traffic.moves[i];
        buffer source = {.type = RUNGS_U8,
                         .fields = 1,
                         .count = move->bytes,
                         .values = (void *)work->host_sources[i]};
        if (!move->to)
            continue;
        uint64_t at = move->from ? find_mismatch(on, move->to, (standard){.expected = &source})
                                 : find_other_byte(on, move->to, move->bytes, TRAFFIC_FILL_BYTE);
        if (at != UINT64_MAX)
            return fail(fault, "byte %" PRIu64 " of a %s is wrong", at,
                        move->from ? "copy" : "fill");
    }
    uint32_t found = *(const uint32_t *)on->device->view(on->checksum.start, sizeof found);
    uint32_t expected = calls * work->expected_checksum;
    return found == expected ||
           fail(fault, "checksum: expected %" PRIu32 ", found %" PRIu32, expected, found);
}
