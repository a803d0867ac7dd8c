/* An addition to rungs_cuda.h, after the reductions. */
#ifndef RUNGS_PENDING_SEGMENTS_CUDA_H
#define RUNGS_PENDING_SEGMENTS_CUDA_H

#include "pending_segments.h"
#include "rungs_cuda.h"

#ifdef __cplusplus
extern "C" {
#endif

/* BEGIN */
/* ---- Segments. The device sets *status to RUNGS_OK, or to RUNGS_DAMAGED_INPUT if the offsets are
 * not sound. On one model of card, a float sum gives the same bits on every run. ---- */

RUNGS_API size_t rungs_cuda_segmented_reduce_scratch(uint64_t n);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_sum_u32(const uint32_t *in, uint32_t *out,
                                                           uint64_t n, rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_sum_u64(const uint64_t *in, uint64_t *out,
                                                           uint64_t n, rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_sum_f32(const float *in, float *out, uint64_t n,
                                                           rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_sum_f64(const double *in, double *out,
                                                           uint64_t n, rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_min_u32(const uint32_t *in, uint32_t *out,
                                                           uint64_t n, rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_min_i32(const int32_t *in, int32_t *out,
                                                           uint64_t n, rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_min_f32(const float *in, float *out, uint64_t n,
                                                           rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_min_f64(const double *in, double *out,
                                                           uint64_t n, rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_max_u32(const uint32_t *in, uint32_t *out,
                                                           uint64_t n, rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_max_i32(const int32_t *in, int32_t *out,
                                                           uint64_t n, rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_max_f32(const float *in, float *out, uint64_t n,
                                                           rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_max_f64(const double *in, double *out,
                                                           uint64_t n, rungs_segments segments,
                                                           uint32_t *status, void *scratch,
                                                           size_t scratch_bytes,
                                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_reduce_affine(const rungs_affine *in, rungs_affine *out,
                                                          uint64_t n, rungs_segments segments,
                                                          uint32_t *status, void *scratch,
                                                          size_t scratch_bytes,
                                                          rungs_stream stream);

/* `out` may be `in`. The scratch depends on the bytes in one element. */
RUNGS_API size_t rungs_cuda_segmented_scan_scratch(uint64_t n, size_t element_size);
RUNGS_API rungs_status rungs_cuda_segmented_scan_sum_u32(const uint32_t *in, uint32_t *out,
                                                         uint64_t n, rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_sum_u64(const uint64_t *in, uint64_t *out,
                                                         uint64_t n, rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_sum_f32(const float *in, float *out, uint64_t n,
                                                         rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_sum_f64(const double *in, double *out, uint64_t n,
                                                         rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_min_u32(const uint32_t *in, uint32_t *out,
                                                         uint64_t n, rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_min_i32(const int32_t *in, int32_t *out,
                                                         uint64_t n, rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_min_f32(const float *in, float *out, uint64_t n,
                                                         rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_min_f64(const double *in, double *out, uint64_t n,
                                                         rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_max_u32(const uint32_t *in, uint32_t *out,
                                                         uint64_t n, rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_max_i32(const int32_t *in, int32_t *out,
                                                         uint64_t n, rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_max_f32(const float *in, float *out, uint64_t n,
                                                         rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_max_f64(const double *in, double *out, uint64_t n,
                                                         rungs_segments segments,
                                                         rungs_scan_kind kind, uint32_t *status,
                                                         void *scratch, size_t scratch_bytes,
                                                         rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_segmented_scan_affine(const rungs_affine *in, rungs_affine *out,
                                                        uint64_t n, rungs_segments segments,
                                                        rungs_scan_kind kind, uint32_t *status,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
/* END */

#ifdef __cplusplus
}
#endif
#endif
