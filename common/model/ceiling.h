/* The work that a ceiling is given in rungs_call.ceiling: a case's memory traffic, or its
 * arithmetic, with the problem taken out. A ceiling adds to `checksum`, which proves that it did
 * the work; the driver clears it before a checked call. */
#ifndef RUNGS_MODEL_CEILING_H
#define RUNGS_MODEL_CEILING_H

#include <stdint.h>

/* Ceilings register under these names in place of a problem's. */
#define CEILING_OF_TRAFFIC "*traffic"
#define CEILING_OF_ARITHMETIC "*arithmetic"

enum { TRAFFIC_MAX_MOVES = 16, TRAFFIC_ALIGNMENT = 128, TRAFFIC_FILL_BYTE = 0x3c };

/* With both pointers, a copy. With only `to`, a fill with TRAFFIC_FILL_BYTE. With only `from`, a
 * read that adds the little-endian 32-bit words (the last padded with zeros) to the checksum.
 * Both pointers are multiples of TRAFFIC_ALIGNMENT; `bytes` is any number. */
typedef struct traffic_move {
    const void *from;
    void *to;
    uint64_t bytes;
} traffic_move;

typedef struct traffic_work {
    traffic_move moves[TRAFFIC_MAX_MOVES];
    int move_count;
    uint32_t *checksum;
} traffic_work;

/* Exactly `pairs` steps of x = x * one + one, unfused, spread over any number of chains that start
 * at zero. Each chain ends at its number of steps (keep that under 2^24), and adds it to the
 * checksum, modulo 2^32. `one` is 1, which the compiler must not know. */
typedef struct arithmetic_work {
    uint64_t pairs;
    float one;
    uint32_t *checksum;
} arithmetic_work;

#endif
