// The ceiling of a compute-bound problem: as many unfused float operations, with nothing to wait
// for, spread evenly over the card.
#include "gpu/device/warp.cuh"
#include "model/ceiling.h"
#include "rungs_plugin.h"

namespace {

constexpr int THREADS = 256, CHAINS = 8, BLOCKS_TO_FILL_AN_SM = 4;
constexpr uint64_t SHORT_CHAIN = 256, LONGEST_CHAIN = 1 << 23;

// Every chain takes `rounds` steps, and the first `extra` of them one more.
__global__ void step_chains(arithmetic_work work, int rounds, uint64_t extra) {
    float x[CHAINS];
    // Zeros that the compiler cannot see to be alike, or it would run only one chain.
    for (int chain = 0; chain < CHAINS; chain++)
        x[chain] = (work.one - 1) * static_cast<float>(threadIdx.x + chain);
    auto step = [&](float from) { return __fadd_rn(__fmul_rn(from, work.one), work.one); };
#pragma unroll 16
    for (int round = 0; round < rounds; round++)
        for (float &own : x)
            own = step(own);

    uint32_t steps = 0;
    for (int chain = 0; chain < CHAINS; chain++)
        steps += static_cast<uint32_t>(thread_index() * CHAINS + chain < extra ? step(x[chain])
                                                                               : x[chain]);
    steps = block_reduce<Sum<uint32_t>>(steps);
    if (threadIdx.x == 0)
        atomicAdd(work.checksum, steps);
}

rungs_status run(const rungs_call *call) {
    const auto &work = *static_cast<const arithmetic_work *>(call->ceiling);
    const uint64_t sms = device_limits().sms, steps = work.pairs / (sms * THREADS * CHAINS);
    const uint64_t for_each_sm =
        max_u64(steps / LONGEST_CHAIN + 1, min_u64(steps / SHORT_CHAIN, BLOCKS_TO_FILL_AN_SM));
    const unsigned blocks = sms * for_each_sm;
    const uint64_t chains = uint64_t{blocks} * THREADS * CHAINS;
    step_chains<<<blocks, THREADS, 0, call->stream>>>(work, work.pairs / chains,
                                                      work.pairs % chains);
    return launch_status();
}

const rungs_rung rung = {
    .problem = CEILING_OF_ARITHMETIC,
    .name = "gpu/ceiling",
    .idea = "Only do the case's number of unfused float operations, in independent chains.",
    .work = "O(n)",
    .depth = "O(n / threads)",
    .flags = RUNGS_CEILING,
    .run = run,
};
RUNGS_REGISTER(rung)

} // namespace
