/* An addition to rungs.h, after the reductions. */
#ifndef RUNGS_PENDING_SEGMENTS_H
#define RUNGS_PENDING_SEGMENTS_H

#include "rungs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* BEGIN */
/* ---- Segments: a reduction or a scan of each of many stretches of one array. ----
 * Segment s is the elements from offsets[s] up to offsets[s + 1], like a row of a CSR matrix. It
 * may be empty. The offsets start at 0, never fall, and end at n. With any others a function
 * returns RUNGS_DAMAGED_INPUT and its output is unspecified, but nothing outside the arrays is
 * touched. A float sum gives the same bits on every run, with any number of threads. */

typedef struct rungs_segments {
    const void *offsets; /* count + 1 of them */
    uint64_t count;
    uint32_t size; /* of an offset: 4 for uint32_t, or 8 for uint64_t */
} rungs_segments;

/* out[s] combines segment s, or is the identity (+0 for a float sum) if that is empty. */
RUNGS_API rungs_status rungs_segmented_reduce_sum_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_sum_u64(const uint64_t *in, uint64_t *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_sum_f32(const float *in, float *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_sum_f64(const double *in, double *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_min_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_min_i32(const int32_t *in, int32_t *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_min_f32(const float *in, float *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_min_f64(const double *in, double *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_max_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_max_i32(const int32_t *in, int32_t *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_max_f32(const float *in, float *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_max_f64(const double *in, double *out, uint64_t n,
                                                      rungs_segments segments, int threads);
RUNGS_API rungs_status rungs_segmented_reduce_affine(const rungs_affine *in, rungs_affine *out,
                                                     uint64_t n, rungs_segments segments,
                                                     int threads);

/* A scan that starts afresh with each segment. `out` has n elements, and may be `in`. */
RUNGS_API rungs_status rungs_segmented_scan_sum_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_sum_u64(const uint64_t *in, uint64_t *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_sum_f32(const float *in, float *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_sum_f64(const double *in, double *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_min_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_min_i32(const int32_t *in, int32_t *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_min_f32(const float *in, float *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_min_f64(const double *in, double *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_max_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_max_i32(const int32_t *in, int32_t *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_max_f32(const float *in, float *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_max_f64(const double *in, double *out, uint64_t n,
                                                    rungs_segments segments, rungs_scan_kind kind,
                                                    int threads);
RUNGS_API rungs_status rungs_segmented_scan_affine(const rungs_affine *in, rungs_affine *out,
                                                   uint64_t n, rungs_segments segments,
                                                   rungs_scan_kind kind, int threads);
/* END */

#ifdef __cplusplus
}
#endif
#endif
