#ifndef RUNGS_PENDING_CODECS_H
#define RUNGS_PENDING_CODECS_H

#include "rungs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* BEGIN */
/* ---- FPC and C-Pack compression of n bytes, in cache lines of 64: docs/word-codecs.md. ----
 * Each function is as BDI's of the same name, with no `line`. */

RUNGS_API uint64_t rungs_fpc_bound(uint64_t n);
RUNGS_API rungs_status rungs_fpc_encode(const uint8_t *in, uint64_t n, uint32_t *stream,
                                        uint64_t *words, int threads);
RUNGS_API rungs_status rungs_fpc_describe(const uint32_t *stream, uint64_t words, uint64_t *n);
RUNGS_API rungs_status rungs_fpc_decode(const uint32_t *stream, uint64_t words, uint8_t *out,
                                        uint64_t n, int threads);

RUNGS_API uint64_t rungs_cpack_bound(uint64_t n);
RUNGS_API rungs_status rungs_cpack_encode(const uint8_t *in, uint64_t n, uint32_t *stream,
                                          uint64_t *words, int threads);
RUNGS_API rungs_status rungs_cpack_describe(const uint32_t *stream, uint64_t words, uint64_t *n);
RUNGS_API rungs_status rungs_cpack_decode(const uint32_t *stream, uint64_t words, uint8_t *out,
                                          uint64_t n, int threads);
/* END */

#ifdef __cplusplus
}
#endif
#endif
