/* What the tests of the line codecs' libraries share. */
#ifndef RUNGS_TESTS_STREAMS_H
#define RUNGS_TESTS_STREAMS_H

#include "tests/unit/library.h"

typedef rungs_status stream_decoder(const uint32_t *stream, uint64_t words, uint8_t *out,
                                    uint64_t n, int threads);

/* Given a sound stream of n bytes, tries every shorter one and every change of one bit. */
static inline void assert_all_damage_is_found(stream_decoder *decode, const uint32_t *whole,
                                              uint64_t words, uint64_t n) {
    guarded out = guarded_new(n, 1, 0);
    for (uint64_t kept = 0; kept <= words; kept++) {
        guarded copy = guarded_new(kept, 4, 0);
        uint32_t *stream = memcpy(copy.data, whole, 4 * kept);
        assert_int_equal(decode(stream, kept, out.data, n, 1),
                         kept == words ? RUNGS_OK : RUNGS_DAMAGED_INPUT);
        for (uint64_t bit = 0; kept == words && bit < 32 * words; bit++) {
            stream[bit / 32] ^= 1U << bit % 32;
            assert_int_equal(decode(stream, words, out.data, n, 1), RUNGS_DAMAGED_INPUT);
            stream[bit / 32] ^= 1U << bit % 32;
        }
        guarded_free(copy);
    }
    guarded_free(out);
}

#endif
