/* Additions to rungs_cuda.h, each beside its max_u32. */
#ifndef RUNGS_PENDING_RUNS_CUDA_H
#define RUNGS_PENDING_RUNS_CUDA_H

#include "rungs_cuda.h"

#ifdef __cplusplus
extern "C" {
#endif

/* BEGIN */
RUNGS_API rungs_status rungs_cuda_scan_min_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_scan_min_i32(const int32_t *in, int32_t *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_scan_min_f32(const float *in, float *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_scan_min_f64(const double *in, double *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_scan_max_i32(const int32_t *in, int32_t *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_scan_max_f32(const float *in, float *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_scan_max_f64(const double *in, double *out, uint64_t n,
                                               rungs_scan_kind kind, void *scratch,
                                               size_t scratch_bytes, rungs_stream stream);

RUNGS_API rungs_status rungs_cuda_reduce_min_u32(const uint32_t *in, uint32_t *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_min_i32(const int32_t *in, int32_t *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_min_f32(const float *in, float *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_min_f64(const double *in, double *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_max_i32(const int32_t *in, int32_t *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_max_f32(const float *in, float *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_max_f64(const double *in, double *out, uint64_t n,
                                                 void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
/* END */

#ifdef __cplusplus
}
#endif
#endif
