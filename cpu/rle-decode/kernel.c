#include "cpu/rle-decode/kernel.h"

#include "cpu/simd/writer.h"

SIMD static void measure(run_index *index, int block) {
    index_measure(index, block);
}

enum { GROUP = 16, SHORT_RUN = 16 };

SIMD_INLINE bool all_are_short(const uint32_t *lengths) {
    uint64_t pairs[GROUP / 2], bits = 0;
    memcpy(pairs, lengths, sizeof pairs);
    for (size_t i = 0; i < GROUP / 2; i++)
        bits |= pairs[i];
    return (uint32_t)(bits | bits >> 32) < SHORT_RUN;
}

/* Narrow stores seldom straddle two lines, and these need no test between them. */
SIMD_INLINE size_t write_short_runs(writer *out, const uint8_t *values, const uint32_t *lengths) {
    size_t written = 0;
    for (size_t i = 0; i < GROUP; i++) {
        vector copies = vector_of_byte(values[i]);
        memcpy(out->next + written, &copies, SHORT_RUN);
        written += lengths[i];
    }
    writer_advance(out, written);
    return written;
}

SIMD static void fill(const run_index *index, const uint8_t *values, uint8_t *to, piece own,
                      bool streaming) {
    const uint32_t *lengths = index->lengths;
    writer_stage stage;
    writer out = writer_open(&stage, to + own.out.begin, streaming);
    uint64_t run = own.run, runs = index->runs, room = own.out.end - own.out.begin;
    uint64_t length = own.run_start + lengths[run] - own.out.begin;
    for (; length < room; length = lengths[run]) {
        writer_repeat(&out, values[run++], length);
        room -= length;
        for (; run % GROUP == 0 && run + GROUP < runs && room > GROUP * SHORT_RUN &&
               all_are_short(lengths + run);
             run += GROUP)
            room -= write_short_runs(&out, values + run, lengths + run);
    }
    writer_repeat(&out, values[run], room);
    writer_close(&out);
}

const decode_kernel SIMD_NAME(rle_decode_loops) = {measure, fill};
