/* Additions to rungs_cuda.h: selection after compaction, and reduction by key after reduction. */
#ifndef RUNGS_PENDING_SELECT_CUDA_H
#define RUNGS_PENDING_SELECT_CUDA_H

#include "pending_select.h"
#include "rungs_cuda.h"

#ifdef __cplusplus
extern "C" {
#endif

/* BEGIN */
/* ---- Selection. Only the kept results of `out` are written. ---- */

RUNGS_API size_t rungs_cuda_select_scratch(uint64_t n);
RUNGS_API rungs_status rungs_cuda_select_u8(const void *in, void *out, uint64_t n,
                                            rungs_filter filter, uint64_t *kept, void *scratch,
                                            size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_select_u16(const void *in, void *out, uint64_t n,
                                             rungs_filter filter, uint64_t *kept, void *scratch,
                                             size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_select_u32(const void *in, void *out, uint64_t n,
                                             rungs_filter filter, uint64_t *kept, void *scratch,
                                             size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_select_u64(const void *in, void *out, uint64_t n,
                                             rungs_filter filter, uint64_t *kept, void *scratch,
                                             size_t scratch_bytes, rungs_stream stream);

RUNGS_API rungs_status rungs_cuda_select_indices_u8(const void *in, uint64_t *out, uint64_t n,
                                                    rungs_filter filter, uint64_t *kept,
                                                    void *scratch, size_t scratch_bytes,
                                                    rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_select_indices_u16(const void *in, uint64_t *out, uint64_t n,
                                                     rungs_filter filter, uint64_t *kept,
                                                     void *scratch, size_t scratch_bytes,
                                                     rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_select_indices_u32(const void *in, uint64_t *out, uint64_t n,
                                                     rungs_filter filter, uint64_t *kept,
                                                     void *scratch, size_t scratch_bytes,
                                                     rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_select_indices_u64(const void *in, uint64_t *out, uint64_t n,
                                                     rungs_filter filter, uint64_t *kept,
                                                     void *scratch, size_t scratch_bytes,
                                                     rungs_stream stream);

RUNGS_API rungs_status rungs_cuda_range_bitmap_u8(const void *in, uint8_t *bits, uint64_t n,
                                                  rungs_filter filter, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_range_bitmap_u16(const void *in, uint8_t *bits, uint64_t n,
                                                   rungs_filter filter, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_range_bitmap_u32(const void *in, uint8_t *bits, uint64_t n,
                                                   rungs_filter filter, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_range_bitmap_u64(const void *in, uint8_t *bits, uint64_t n,
                                                   rungs_filter filter, rungs_stream stream);

/* ---- Reduction by key. Only the runs' keys and results are written. On one model of card, a
 * float sum gives the same bits on every run. ---- */

RUNGS_API size_t rungs_cuda_reduce_by_key_scratch(uint64_t n);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_sum_u32(rungs_keys keys, const uint32_t *in,
                                                        uint32_t *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_sum_u64(rungs_keys keys, const uint64_t *in,
                                                        uint64_t *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_sum_f32(rungs_keys keys, const float *in,
                                                        float *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_sum_f64(rungs_keys keys, const double *in,
                                                        double *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_min_u32(rungs_keys keys, const uint32_t *in,
                                                        uint32_t *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_min_i32(rungs_keys keys, const int32_t *in,
                                                        int32_t *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_min_f32(rungs_keys keys, const float *in,
                                                        float *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_min_f64(rungs_keys keys, const double *in,
                                                        double *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_max_u32(rungs_keys keys, const uint32_t *in,
                                                        uint32_t *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_max_i32(rungs_keys keys, const int32_t *in,
                                                        int32_t *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_max_f32(rungs_keys keys, const float *in,
                                                        float *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_max_f64(rungs_keys keys, const double *in,
                                                        double *out, uint64_t n, uint64_t *runs,
                                                        void *scratch, size_t scratch_bytes,
                                                        rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_reduce_by_key_affine(rungs_keys keys, const rungs_affine *in,
                                                       rungs_affine *out, uint64_t n,
                                                       uint64_t *runs, void *scratch,
                                                       size_t scratch_bytes, rungs_stream stream);
/* END */

#ifdef __cplusplus
}
#endif
#endif
