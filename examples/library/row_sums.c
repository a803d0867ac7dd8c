/* The sum of each row of a sparse matrix in CSR form. The columns' indices are not needed.
 *
 *     1.5   .    2     .
 *      .    .    .     .
 *      4   0.25  .     3
 *      .    .    10    .   */
#include <rungs.h>
#include <stdio.h>

enum { ROWS = 4, ENTRIES = 6 };

typedef struct matrix {
    uint32_t row_starts[ROWS + 1];
    double entries[ENTRIES];
    double sums[ROWS];
    uint32_t status; /* where the GPU says whether the row starts were sound */
} matrix;

static const matrix EXAMPLE = {{0, 2, 2, 5, 6}, {1.5, 2, 4, 0.25, 3, 10}};

static rungs_segments rows_of(const matrix *m) {
    return (rungs_segments){m->row_starts, ROWS, sizeof *m->row_starts};
}

static void show(const char *side, const matrix *m) {
    printf("%s:", side);
    for (int row = 0; row < ROWS; row++)
        printf(" %g", m->sums[row]);
    printf("\n");
}

#ifdef WITH_CUDA
#include <cuda_runtime_api.h>
#include <rungs_cuda.h>

/* In managed memory, which both sides can reach. */
static rungs_status run_on_gpu(matrix *m, void *scratch, size_t bytes) {
    *m = EXAMPLE;
    rungs_status status = rungs_cuda_segmented_reduce_sum_f64(
        m->entries, m->sums, ENTRIES, rows_of(m), &m->status, scratch, bytes, 0);
    if (status == RUNGS_OK)
        status = rungs_cuda_status_of(cudaDeviceSynchronize());
    return status == RUNGS_OK ? (rungs_status)m->status : status;
}

static void show_on_gpu(void) {
    size_t bytes = rungs_cuda_segmented_reduce_scratch(ENTRIES);
    void *m = NULL, *scratch = NULL;
    if (cudaMallocManaged(&m, sizeof(matrix), cudaMemAttachGlobal) == cudaSuccess &&
        cudaMalloc(&scratch, bytes) == cudaSuccess && run_on_gpu(m, scratch, bytes) == RUNGS_OK)
        show("GPU", m);
    else
        printf("GPU: not available (%s)\n", cudaGetErrorString(cudaGetLastError()));
    cudaFree(scratch);
    cudaFree(m);
}
#endif

int main(void) {
    matrix m = EXAMPLE;
    /* The last argument 0 asks for every core. */
    if (rungs_segmented_reduce_sum_f64(m.entries, m.sums, ENTRIES, rows_of(&m), 0) != RUNGS_OK)
        return 1;
    show("CPU", &m);
#ifdef WITH_CUDA
    show_on_gpu();
#endif
    return 0;
}
