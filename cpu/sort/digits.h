#ifndef RUNGS_CPU_SORT_DIGITS_H
#define RUNGS_CPU_SORT_DIGITS_H

#include "cpu/sort/ranks.h"

enum { NARROWEST_DIGIT = 4, WIDEST_DIGIT = 11 };

/* The stretch of bits in which some ranks differ. The others need no sorting. */
typedef struct bit_window {
    int low, width;
} bit_window;

int TYPED(digit_passes)(uint64_t n, bit_window differing);
/* Sorts on one thread. The outputs may be the inputs. */
void TYPED(sort_by_digits)(const sort_job *job, bit_window differing);

#endif
