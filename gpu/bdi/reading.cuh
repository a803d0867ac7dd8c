// Decoding BDI the plain way.
#pragma once

#include "gpu/bdi/group.cuh"
#include "gpu/lines/reading.cuh"

// The whole warp calls this, and each lane decodes its line straight from global memory.
template <int SIZE>
__device__ void decode_own_line(const Packed &packed, uint64_t group, uint32_t (&line)[SIZE]) {
    const Entry entry = entry_of(packed, group);
    const uint32_t *record = find_record<Bdi<SIZE>>(packed, entry);
    packed.expect(entry.matches<Bdi<SIZE>>(
        bdi_unpack(record ? entry.own_code() : BDI_ZEROS, record, SIZE, line)));
}
