#ifndef RUNGS_PENDING_SORTGPU_CUDA_H
#define RUNGS_PENDING_SORTGPU_CUDA_H

#include "rungs_cuda.h"

#ifdef __cplusplus
extern "C" {
#endif

/* BEGIN */
/* ---- Sort. The inputs are left unchanged. An output or scratch that overlaps another array is
 * refused. ---- */

/* The bytes of scratch for n keys of 4 or 8 bytes, with values of 4 bytes, or 0 for keys alone. It
 * is at most one copy of the data and a tenth, and 0 for up to 32 KB of keys. */
RUNGS_API size_t rungs_cuda_sort_scratch(uint64_t n, size_t key_bytes, size_t value_bytes);

RUNGS_API rungs_status rungs_cuda_sort_u32(const uint32_t *keys, uint32_t *sorted, uint64_t n,
                                           void *scratch, size_t scratch_bytes,
                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_i32(const int32_t *keys, int32_t *sorted, uint64_t n,
                                           void *scratch, size_t scratch_bytes,
                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_f32(const float *keys, float *sorted, uint64_t n,
                                           void *scratch, size_t scratch_bytes,
                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_u64(const uint64_t *keys, uint64_t *sorted, uint64_t n,
                                           void *scratch, size_t scratch_bytes,
                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_i64(const int64_t *keys, int64_t *sorted, uint64_t n,
                                           void *scratch, size_t scratch_bytes,
                                           rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_f64(const double *keys, double *sorted, uint64_t n,
                                           void *scratch, size_t scratch_bytes,
                                           rungs_stream stream);

RUNGS_API rungs_status rungs_cuda_sort_pairs_u32(const uint32_t *keys, uint32_t *sorted,
                                                 const uint32_t *values, uint32_t *sorted_values,
                                                 uint64_t n, void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_pairs_i32(const int32_t *keys, int32_t *sorted,
                                                 const uint32_t *values, uint32_t *sorted_values,
                                                 uint64_t n, void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_pairs_f32(const float *keys, float *sorted,
                                                 const uint32_t *values, uint32_t *sorted_values,
                                                 uint64_t n, void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_pairs_u64(const uint64_t *keys, uint64_t *sorted,
                                                 const uint32_t *values, uint32_t *sorted_values,
                                                 uint64_t n, void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_pairs_i64(const int64_t *keys, int64_t *sorted,
                                                 const uint32_t *values, uint32_t *sorted_values,
                                                 uint64_t n, void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_sort_pairs_f64(const double *keys, double *sorted,
                                                 const uint32_t *values, uint32_t *sorted_values,
                                                 uint64_t n, void *scratch, size_t scratch_bytes,
                                                 rungs_stream stream);
/* END */

#ifdef __cplusplus
}
#endif
#endif
