/* Counting sorts by eleven bits at a time, lowest first, on every core: sorting by comparisons
 * would take longer than all the rungs together. The unit tests hold it to qsort. */
#include "suites/sort/reference.h"

#include <stdlib.h>

#include "core/pieces.h"

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, CACHE_LINE = 64 };

typedef struct trip {
    uint64_t n;
    sort_columns from, to;
    uint64_t sign;      /* 0 for unsigned keys */
    uint64_t magnitude; /* 0 for integers */
    bool is_wide;
    int shift;
} trip;

static inline uint64_t key_at(const trip *self, uint64_t i) {
    uint64_t wide;
    uint32_t narrow;
    if (self->is_wide)
        return *(uint64_t *)memcpy(&wide, (const char *)self->from.keys + 8 * i, 8);
    return *(uint32_t *)memcpy(&narrow, (const char *)self->from.keys + 4 * i, 4);
}

/* Among negative floats, the larger magnitude comes first. */
static inline uint64_t rank_of(const trip *self, uint64_t key) {
    key = self->magnitude && key == self->sign ? 0 : key;
    return key ^ self->sign ^ (key & self->sign ? self->magnitude : 0);
}

static uint64_t differing_bits(trip self) {
    uint64_t differing = 0;
#pragma omp parallel for reduction(| : differing) if (pieces_of(self.n) > 1)
    for (uint64_t i = 1; i < self.n; i++)
        differing |= rank_of(&self, key_at(&self, i)) ^ rank_of(&self, key_at(&self, 0));
    return differing;
}

static void count_piece(trip self, int piece, uint64_t *counts) {
    for (uint64_t i = piece_start(self.n, piece), end = piece_start(self.n, piece + 1); i < end;
         i++)
        counts[(rank_of(&self, key_at(&self, i)) >> self.shift) % DIGITS]++;
}

static void move_piece(trip self, int piece, uint64_t *places) {
    for (uint64_t i = piece_start(self.n, piece), end = piece_start(self.n, piece + 1); i < end;
         i++) {
        uint64_t key = key_at(&self, i);
        uint64_t place = places[(rank_of(&self, key) >> self.shift) % DIGITS]++;
        /* No hardware prefetcher follows so many places at once. */
        __builtin_prefetch((char *)self.to.keys + (self.is_wide ? 8 : 4) * place + CACHE_LINE, 1);
        if (self.is_wide)
            memcpy((char *)self.to.keys + 8 * place, &key, 8);
        else
            memcpy((char *)self.to.keys + 4 * place, &(uint32_t){(uint32_t)key}, 4);
        if (self.from.values)
            self.to.values[place] = self.from.values[i];
    }
}

static void sort_by_digit(trip self) {
    int pieces = pieces_of(self.n);
    uint64_t(*table)[DIGITS] = rungs_allocate((size_t)pieces, sizeof *table);
#pragma omp parallel for if (pieces > 1)
    for (int piece = 0; piece < pieces; piece++)
        count_piece(self, piece, table[piece]);
    uint64_t before = 0;
    for (int digit = 0; digit < DIGITS; digit++)
        for (int piece = 0; piece < pieces; piece++) {
            before += table[piece][digit];
            table[piece][digit] = before - table[piece][digit];
        }
#pragma omp parallel for if (pieces > 1)
    for (int piece = 0; piece < pieces; piece++)
        move_piece(self, piece, table[piece]);
    free(table);
}

void sort_for_reference(rungs_type type, uint64_t n, sort_columns in, sort_columns out,
                        sort_columns spare) {
    trip self = {n, in, .is_wide = rungs_type_size(type) == 8};
    if (type != RUNGS_U32 && type != RUNGS_U64)
        self.sign = UINT64_C(1) << (self.is_wide ? 63 : 31);
    self.magnitude = rungs_type_is_float(type) ? self.sign - 1 : 0;

    /* One trip is always made, since it copies the keys. */
    uint64_t differing = differing_bits(self);
    int shifts[64 / DIGIT_BITS + 1] = {0}, trips = 0;
    for (int shift = 0; shift < 64; shift += DIGIT_BITS)
        if ((differing >> shift) % DIGITS)
            shifts[trips++] = shift;
    trips += !trips;
    for (int i = 0; i < trips; i++) {
        self.shift = shifts[i];
        self.to = (trips - i) % 2 ? out : spare;
        sort_by_digit(self);
        self.from = self.to;
    }
}
