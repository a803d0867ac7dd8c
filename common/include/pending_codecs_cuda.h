#ifndef RUNGS_PENDING_CODECS_CUDA_H
#define RUNGS_PENDING_CODECS_CUDA_H

#include "rungs_cuda.h"

#ifdef __cplusplus
extern "C" {
#endif

/* BEGIN */
/* ---- FPC and C-Pack compression. Each function is as BDI's, with no `line`. ---- */

RUNGS_API size_t rungs_cuda_fpc_encode_scratch(uint64_t n);
RUNGS_API rungs_status rungs_cuda_fpc_encode(const uint8_t *in, uint64_t n, uint32_t *packed,
                                             uint64_t *words, void *scratch, size_t scratch_bytes,
                                             rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_fpc_decode(const uint32_t *packed, uint64_t words, uint8_t *out,
                                             uint64_t n, uint32_t *status, rungs_stream stream);

RUNGS_API size_t rungs_cuda_cpack_encode_scratch(uint64_t n);
RUNGS_API rungs_status rungs_cuda_cpack_encode(const uint8_t *in, uint64_t n, uint32_t *packed,
                                               uint64_t *words, void *scratch, size_t scratch_bytes,
                                               rungs_stream stream);
RUNGS_API rungs_status rungs_cuda_cpack_decode(const uint32_t *packed, uint64_t words, uint8_t *out,
                                               uint64_t n, uint32_t *status, rungs_stream stream);
/* END */

#ifdef __cplusplus
}
#endif
#endif
