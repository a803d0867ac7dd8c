/* Additions to rungs_cuda.h: minima and maxima beside their max_u32, and runs after
 * rungs_cuda_rle_decode. */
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

/* The same for elements of each width. The encoders all take rungs_cuda_rle_encode_scratch. */
RUNGS_API rungs_status rungs_cuda_rle_encode_u8(const uint8_t *in, uint64_t n, uint8_t *values,
                                                uint32_t *lengths, uint64_t *runs, void *scratch,
                                                size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_rle_encode_u16(const uint16_t *in, uint64_t n, uint16_t *values,
                                                 uint32_t *lengths, uint64_t *runs, void *scratch,
                                                 size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_rle_encode_u32(const uint32_t *in, uint64_t n, uint32_t *values,
                                                 uint32_t *lengths, uint64_t *runs, void *scratch,
                                                 size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_rle_encode_u64(const uint64_t *in, uint64_t n, uint64_t *values,
                                                 uint32_t *lengths, uint64_t *runs, void *scratch,
                                                 size_t scratch_bytes, rungs_stream stream);

RUNGS_API size_t rungs_cuda_rle_decode_scratch_u8(uint64_t runs);
RUNGS_API size_t rungs_cuda_rle_decode_scratch_u16(uint64_t runs);
RUNGS_API size_t rungs_cuda_rle_decode_scratch_u32(uint64_t runs);
RUNGS_API size_t rungs_cuda_rle_decode_scratch_u64(uint64_t runs);
RUNGS_API rungs_status rungs_cuda_rle_decode_u8(const uint8_t *values, const uint32_t *lengths,
                                                uint64_t runs, uint8_t *out, uint64_t capacity,
                                                uint64_t *length, uint32_t *status, void *scratch,
                                                size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_rle_decode_u16(const uint16_t *values, const uint32_t *lengths,
                                                 uint64_t runs, uint16_t *out, uint64_t capacity,
                                                 uint64_t *length, uint32_t *status, void *scratch,
                                                 size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_rle_decode_u32(const uint32_t *values, const uint32_t *lengths,
                                                 uint64_t runs, uint32_t *out, uint64_t capacity,
                                                 uint64_t *length, uint32_t *status, void *scratch,
                                                 size_t scratch_bytes, rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_rle_decode_u64(const uint64_t *values, const uint32_t *lengths,
                                                 uint64_t runs, uint64_t *out, uint64_t capacity,
                                                 uint64_t *length, uint32_t *status, void *scratch,
                                                 size_t scratch_bytes, rungs_stream stream);
/* END */

#ifdef __cplusplus
}
#endif
#endif
