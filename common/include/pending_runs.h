/* Additions to rungs.h, each beside its max_u32. */
#ifndef RUNGS_PENDING_RUNS_H
#define RUNGS_PENDING_RUNS_H

#include "rungs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* BEGIN */
/* A minimum or a maximum is one of the inputs, bit for bit, and the same one on the CPU and the
 * GPU. A NaN wins over every number, and -0 is less than +0. Where there is no input, it is the
 * type's largest or smallest value, which for floats is an infinity. */
RUNGS_API rungs_status rungs_scan_min_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);
RUNGS_API rungs_status rungs_scan_min_i32(const int32_t *in, int32_t *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);
RUNGS_API rungs_status rungs_scan_min_f32(const float *in, float *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);
RUNGS_API rungs_status rungs_scan_min_f64(const double *in, double *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);
RUNGS_API rungs_status rungs_scan_max_i32(const int32_t *in, int32_t *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);
RUNGS_API rungs_status rungs_scan_max_f32(const float *in, float *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);
RUNGS_API rungs_status rungs_scan_max_f64(const double *in, double *out, uint64_t n,
                                          rungs_scan_kind kind, int threads);

RUNGS_API rungs_status rungs_reduce_min_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                            int threads);
RUNGS_API rungs_status rungs_reduce_min_i32(const int32_t *in, int32_t *out, uint64_t n,
                                            int threads);
RUNGS_API rungs_status rungs_reduce_min_f32(const float *in, float *out, uint64_t n, int threads);
RUNGS_API rungs_status rungs_reduce_min_f64(const double *in, double *out, uint64_t n, int threads);
RUNGS_API rungs_status rungs_reduce_max_i32(const int32_t *in, int32_t *out, uint64_t n,
                                            int threads);
RUNGS_API rungs_status rungs_reduce_max_f32(const float *in, float *out, uint64_t n, int threads);
RUNGS_API rungs_status rungs_reduce_max_f64(const double *in, double *out, uint64_t n, int threads);
/* END */

#ifdef __cplusplus
}
#endif
#endif
