#!/usr/bin/env bash
# The threads of a CUDA starter never wait for each other, so its logic can be checked without a
# GPU, by running them one after another.
# shellcheck source=tests/cli/harness.bash
. "$(dirname "$0")/harness.bash"
# shellcheck source=tests/cli/plugins.bash
. "$(dirname "$0")/plugins.bash"

command -v "${CXX:-c++}" >/dev/null || skip "there is no C++ compiler"

test_every_starter_passes_with_its_threads_in_turn() {
    cat >serial.h <<'END'
#include <string.h>
#define __global__ static
#define __device__ static
#define __launch_bounds__(threads)
static struct { unsigned x; } gridDim, blockIdx, blockDim, threadIdx;
#define LAUNCH(grid, block, ...)                                         \
    for (blockDim.x = (block), blockIdx.x = gridDim.x = (grid); blockIdx.x--;)\
        for (threadIdx.x = (block); threadIdx.x-- > 0;)
#define atomicAdd(counter, amount) (*(counter) += (amount))
#define cudaMemsetAsync(memory, byte, bytes, stream) memset(memory, byte, bytes)
#define cudaGetLastError() 0
#define cudaSuccess 0
END
    local problem
    for problem in $(problems); do
        expect_ok new "$problem" "$problem.cu" --headers .
        sed -E 's/(\w+)<<<(.*)>>>/LAUNCH(\2) \1/; s,"gpu/,"cpu/,' "$problem.cu" >serial.cpp
        "${CXX:-c++}" -std=c++17 -O1 -ffp-contract=off -shared -fPIC -I. -include serial.h \
            -DRUNGS_GENERIC_AFFINE serial.cpp -o "$problem.so"
        expect_ok check --plugin "./$problem.so" --preset quick --block 128
        expect_match stdout "cpu/$problem +[1-9][0-9]* right"
    done
}

run_tests
