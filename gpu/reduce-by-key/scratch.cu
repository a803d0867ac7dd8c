#include "gpu/reduce-by-key/mail.cuh"
#include "rungs_cuda.h"

size_t rungs_cuda_reduce_by_key_scratch(uint64_t) {
    return scratch_bytes_of<RunsMail>();
}
