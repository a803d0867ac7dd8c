/* Finds the greatest reading by a reduction, and smooths the readings by a scan. */
#include <stdio.h>

#include "rungs_argmax.h"
#include "rungs_recurrence.h"

enum { N = 5 };
static const float READINGS[N] = {4, 8, 2, 9, 9};

#if RUNGS_HAS_CUDA_argmax
#include <cuda_runtime_api.h>

static void find_on_gpu(const rungs_argmax_elem *candidates) {
    size_t scratch_bytes = rungs_cuda_reduce_scratch(N);
    rungs_argmax_elem *on_card = NULL, best;
    void *scratch = NULL;
    if (cudaMalloc((void **)&on_card, (N + 1) * sizeof best) == cudaSuccess &&
        cudaMalloc(&scratch, scratch_bytes) == cudaSuccess &&
        cudaMemcpy(on_card, candidates, N * sizeof best, cudaMemcpyDefault) == cudaSuccess &&
        rungs_cuda_reduce_argmax(on_card, on_card + N, N, scratch, scratch_bytes, 0) == RUNGS_OK &&
        cudaMemcpy(&best, on_card + N, sizeof best, cudaMemcpyDefault) == cudaSuccess)
        printf("GPU: the greatest is %g, at %u\n", best.value, best.position);
    else
        printf("GPU: not available (%s)\n", cudaGetErrorString(cudaGetLastError()));
    cudaFree(scratch);
    cudaFree(on_card);
}
#endif

int main(void) {
    rungs_argmax_elem candidates[N], best;
    rungs_recurrence_elem steps[N], averages[N];
    for (uint32_t i = 0; i < N; i++) {
        candidates[i] = (rungs_argmax_elem){READINGS[i], i};
        /* x[i] = x[i - 1] / 2 + reading / 2 */
        steps[i] = (rungs_recurrence_elem){0.5F, READINGS[i] / 2};
    }
    if (rungs_reduce_argmax(candidates, &best, N, 0) != RUNGS_OK ||
        rungs_scan_recurrence(steps, averages, N, RUNGS_INCLUSIVE, 0) != RUNGS_OK)
        return 1;

    printf("CPU: the greatest is %g, at %u\nmoving average:", best.value, best.position);
    for (int i = 0; i < N; i++)
        printf(" %g", averages[i].b);
    printf("\n");
#if RUNGS_HAS_CUDA_argmax
    find_on_gpu(candidates);
#endif
    return 0;
}
