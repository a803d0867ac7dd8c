/* Additions to rungs.h: selection after compaction, and reduction by key after reduction. */
#ifndef RUNGS_PENDING_SELECT_H
#define RUNGS_PENDING_SELECT_H

#include "rungs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* BEGIN */
/* ---- Selection: the elements that pass a filter, in order, and their number. ----
 * A function's suffix gives only the elements' width, so floats and signed integers use them too.
 * `out` has room for n results and overlaps no input; what follows the kept ones is unspecified. */

typedef enum rungs_filter_kind {
    RUNGS_BY_BYTES = 0, /* mask[i] is not zero */
    RUNGS_BY_BITS = 1,  /* bit i % 8 of mask[i / 8] is set, as in Arrow */
    /* The element, read as that kind of number, is at least lo and below hi. The comparison is
     * exact, in any floating-point mode: -0 equals +0, and a NaN is in no range. */
    RUNGS_BY_UNSIGNED_RANGE = 2,
    RUNGS_BY_SIGNED_RANGE = 3,
    RUNGS_BY_FLOAT_RANGE = 4
} rungs_filter_kind;

/* For an unsigned, a signed and a float range. It need not fit the elements' type. */
typedef union rungs_bound {
    uint64_t u;
    int64_t i;
    double f;
} rungs_bound;

typedef struct rungs_filter {
    rungs_filter_kind by;
    const uint8_t *mask;
    rungs_bound lo, hi;
    int closed; /* if not 0, hi is in the range too */
} rungs_filter;

RUNGS_API rungs_status rungs_select_u8(const void *in, void *out, uint64_t n, rungs_filter filter,
                                       uint64_t *kept, int threads);
RUNGS_API rungs_status rungs_select_u16(const void *in, void *out, uint64_t n, rungs_filter filter,
                                        uint64_t *kept, int threads);
RUNGS_API rungs_status rungs_select_u32(const void *in, void *out, uint64_t n, rungs_filter filter,
                                        uint64_t *kept, int threads);
RUNGS_API rungs_status rungs_select_u64(const void *in, void *out, uint64_t n, rungs_filter filter,
                                        uint64_t *kept, int threads);

/* The positions of those elements. With a mask, `in` is not read and may be null. */
RUNGS_API rungs_status rungs_select_indices_u8(const void *in, uint64_t *out, uint64_t n,
                                               rungs_filter filter, uint64_t *kept, int threads);
RUNGS_API rungs_status rungs_select_indices_u16(const void *in, uint64_t *out, uint64_t n,
                                                rungs_filter filter, uint64_t *kept, int threads);
RUNGS_API rungs_status rungs_select_indices_u32(const void *in, uint64_t *out, uint64_t n,
                                                rungs_filter filter, uint64_t *kept, int threads);
RUNGS_API rungs_status rungs_select_indices_u64(const void *in, uint64_t *out, uint64_t n,
                                                rungs_filter filter, uint64_t *kept, int threads);

/* Writes the (n + 7) / 8 bytes of the mask by which RUNGS_BY_BITS keeps what a range would. That
 * filters other columns by this one. */
RUNGS_API rungs_status rungs_range_bitmap_u8(const void *in, uint8_t *bits, uint64_t n,
                                             rungs_filter filter, int threads);
RUNGS_API rungs_status rungs_range_bitmap_u16(const void *in, uint8_t *bits, uint64_t n,
                                              rungs_filter filter, int threads);
RUNGS_API rungs_status rungs_range_bitmap_u32(const void *in, uint8_t *bits, uint64_t n,
                                              rungs_filter filter, int threads);
RUNGS_API rungs_status rungs_range_bitmap_u64(const void *in, uint8_t *bits, uint64_t n,
                                              rungs_filter filter, int threads);

/* ---- Reduction by key: for each run of equal keys, its key and its values combined in order. ----
 * Both outputs have room for n runs and overlap nothing else; what follows the last run is
 * unspecified. A float sum gives the same bits on every run, with any number of threads. */

typedef struct rungs_keys {
    const void *in; /* one for each value */
    void *out;      /* one for each run */
    size_t size;    /* of a key: 4 or 8 bytes */
} rungs_keys;

RUNGS_API rungs_status rungs_reduce_by_key_sum_u32(rungs_keys keys, const uint32_t *in,
                                                   uint32_t *out, uint64_t n, uint64_t *runs,
                                                   int threads);
RUNGS_API rungs_status rungs_reduce_by_key_sum_u64(rungs_keys keys, const uint64_t *in,
                                                   uint64_t *out, uint64_t n, uint64_t *runs,
                                                   int threads);
RUNGS_API rungs_status rungs_reduce_by_key_sum_f32(rungs_keys keys, const float *in, float *out,
                                                   uint64_t n, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_reduce_by_key_sum_f64(rungs_keys keys, const double *in, double *out,
                                                   uint64_t n, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_reduce_by_key_min_u32(rungs_keys keys, const uint32_t *in,
                                                   uint32_t *out, uint64_t n, uint64_t *runs,
                                                   int threads);
RUNGS_API rungs_status rungs_reduce_by_key_min_i32(rungs_keys keys, const int32_t *in, int32_t *out,
                                                   uint64_t n, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_reduce_by_key_min_f32(rungs_keys keys, const float *in, float *out,
                                                   uint64_t n, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_reduce_by_key_min_f64(rungs_keys keys, const double *in, double *out,
                                                   uint64_t n, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_reduce_by_key_max_u32(rungs_keys keys, const uint32_t *in,
                                                   uint32_t *out, uint64_t n, uint64_t *runs,
                                                   int threads);
RUNGS_API rungs_status rungs_reduce_by_key_max_i32(rungs_keys keys, const int32_t *in, int32_t *out,
                                                   uint64_t n, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_reduce_by_key_max_f32(rungs_keys keys, const float *in, float *out,
                                                   uint64_t n, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_reduce_by_key_max_f64(rungs_keys keys, const double *in, double *out,
                                                   uint64_t n, uint64_t *runs, int threads);
RUNGS_API rungs_status rungs_reduce_by_key_affine(rungs_keys keys, const rungs_affine *in,
                                                  rungs_affine *out, uint64_t n, uint64_t *runs,
                                                  int threads);
/* END */

#ifdef __cplusplus
}
#endif
#endif
