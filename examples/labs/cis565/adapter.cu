// The course's functions take host arrays, and allocate and copy for themselves.
#include <cuda_runtime.h>

#include <algorithm>
#include <vector>

#include "rungs_lab.h"

namespace StreamCompaction {
namespace CPU {
void scan(int n, int *odata, const int *idata);
int compactWithoutScan(int n, int *odata, const int *idata);
int compactWithScan(int n, int *odata, const int *idata);
} // namespace CPU
namespace Naive {
void scan(int n, int *odata, const int *idata);
}
namespace Efficient {
void scan(int n, int *odata, const int *idata);
int compact(int n, int *odata, const int *idata);
} // namespace Efficient
} // namespace StreamCompaction

namespace {

using namespace StreamCompaction;

std::vector<int> input, output;
uint64_t kept;

rungs_status copy(void *to, const void *from, size_t bytes) {
    return cudaMemcpy(to, from, bytes, cudaMemcpyDefault) == cudaSuccess ? RUNGS_OK
                                                                         : RUNGS_DEVICE_ERROR;
}

// The output comes too, with its junk, so that an element that is never written shows. The course's
// arrays always have room for a power of two, and solutions may rely on that.
rungs_status fetch(const void *in, const void *out, uint64_t n) {
    size_t room = 1;
    while (room < n)
        room *= 2;
    input.assign(room, 0);
    output.resize(room);
    rungs_status status = copy(input.data(), in, n * sizeof(int));
    return status == RUNGS_OK ? copy(output.data(), out, n * sizeof(int)) : status;
}

rungs_status before_scan(const rungs_call *call) {
    return fetch(call->scan.in, call->scan.out, call->scan.n);
}

rungs_status after_scan(const rungs_call *call) {
    return copy(call->scan.out, output.data(), call->scan.n * sizeof(int));
}

rungs_status before_compact(const rungs_call *call) {
    return fetch(call->compact.in, call->compact.out, call->compact.n);
}

rungs_status after_compact(const rungs_call *call) {
    rungs_status status =
        copy(call->compact.out, output.data(), std::min(kept, call->compact.n) * sizeof(int));
    return status == RUNGS_OK ? copy(call->compact.kept, &kept, sizeof kept) : status;
}

// The clock starts on the stream. Without a wait for it, allocation would run ahead and go untimed.
template <void Scan(int, int *, const int *)>
rungs_status scan_on_gpu(const rungs_call *call) {
    cudaStreamSynchronize(call->stream);
    Scan(static_cast<int>(call->scan.n), output.data(), input.data());
    return RUNGS_OK;
}

rungs_status compact_on_gpu(const rungs_call *call) {
    cudaStreamSynchronize(call->stream);
    kept = Efficient::compact(static_cast<int>(call->compact.n), output.data(), input.data());
    return RUNGS_OK;
}

rungs_status scan_on_cpu(const rungs_call *call) {
    CPU::scan(static_cast<int>(call->scan.n), static_cast<int *>(call->scan.out),
              static_cast<const int *>(call->scan.in));
    return RUNGS_OK;
}

template <int Compact(int, int *, const int *)>
rungs_status compact_on_cpu(const rungs_call *call) {
    const rungs_compact_args &job = call->compact;
    *job.kept = Compact(static_cast<int>(job.n), static_cast<int *>(job.out),
                        static_cast<const int *>(job.in));
    return RUNGS_OK;
}

const rungs_adapter scanning = {.before = before_scan, .after = after_scan, .end_to_end = true};
const rungs_adapter compacting = {
    .before = before_compact, .after = after_compact, .end_to_end = true};

const rungs_rung cpu_scan = {
    .problem = "scan", .name = "cpu/my-scan", .variant = "sum_u32", .run = scan_on_cpu};
const rungs_rung naive_scan = {.problem = "scan",
                               .name = "gpu/my-naive",
                               .variant = "sum_u32",
                               .run = scan_on_gpu<Naive::scan>};
const rungs_rung efficient_scan = {.problem = "scan",
                                   .name = "gpu/my-efficient",
                                   .variant = "sum_u32",
                                   .run = scan_on_gpu<Efficient::scan>};
const rungs_rung without_scan = {.problem = "compact",
                                 .name = "cpu/my-without-scan",
                                 .variant = "u32",
                                 .run = compact_on_cpu<CPU::compactWithoutScan>};
const rungs_rung with_scan = {.problem = "compact",
                              .name = "cpu/my-with-scan",
                              .variant = "u32",
                              .run = compact_on_cpu<CPU::compactWithScan>};
const rungs_rung efficient_compact = {
    .problem = "compact", .name = "gpu/my-efficient", .variant = "u32", .run = compact_on_gpu};

} // namespace

RUNGS_REGISTER(cpu_scan)
RUNGS_REGISTER(without_scan)
RUNGS_REGISTER(with_scan)
RUNGS_REGISTER_ADAPTED(naive_scan, scanning)
RUNGS_REGISTER_ADAPTED(efficient_scan, scanning)
RUNGS_REGISTER_ADAPTED(efficient_compact, compacting)
