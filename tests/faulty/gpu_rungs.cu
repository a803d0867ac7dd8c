// GPU scans that are wrong on purpose; see cpu_rungs.c. The hang is a spin of bounded length.
#include "rungs_plugin.h"

namespace {

enum class Fault { none, past_the_end, wild_write, spins };

__global__ void serial_scan(const uint32_t *in, uint32_t *out, uint64_t n, Fault fault) {
    uint32_t total = 0;
    for (uint64_t i = 0; i < n; i++)
        out[i] = total += in[i];
    if (fault == Fault::past_the_end)
        out[n] = total;
    if (fault == Fault::wild_write)
        out[1ull << 42] = total;
    constexpr long long a_few_seconds = 6'000'000'000;
    for (long long began = clock64(); fault == Fault::spins && clock64() - began < a_few_seconds;)
        __nanosleep(1000);
}

template <Fault fault>
rungs_status run(const rungs_call *call) {
    serial_scan<<<1, 1, 0, call->stream>>>(static_cast<const uint32_t *>(call->scan.in),
                                           static_cast<uint32_t *>(call->scan.out), call->scan.n,
                                           fault);
    return cudaGetLastError() == cudaSuccess ? RUNGS_OK : RUNGS_DEVICE_ERROR;
}

#define FAULTY(fault, rung_name)                                                                   \
    const rungs_rung fault##_rung = {                                                              \
        .problem = "scan", .name = rung_name, .variant = "sum_u32", .run = run<Fault::fault>};     \
    RUNGS_REGISTER(fault##_rung)

FAULTY(none, "gpu/z_sound")
FAULTY(past_the_end, "gpu/past_the_end")
FAULTY(wild_write, "gpu/poisons_context")
FAULTY(spins, "gpu/spins")

} // namespace
