// The size queries that several operators or element types share.
#include "gpu/passes/pipeline_mail.cuh"
#include "gpu/reduce/partials.cuh"
#include "rungs_cuda.h"

size_t rungs_cuda_scan_scratch(uint64_t) {
    return scratch_bytes_of<pipeline::Mailboxes>();
}

size_t rungs_cuda_compact_scratch(uint64_t) {
    return scratch_bytes_of<pipeline::Mailboxes>();
}

size_t rungs_cuda_reduce_scratch(uint64_t) {
    return scratch_bytes_of<Partials>();
}
