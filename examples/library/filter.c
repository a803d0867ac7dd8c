/* SELECT id, weight FROM parcels WHERE price >= 10 AND price < 20
 *
 * The test on one column makes a bitmap, which then filters each of the others. */
#include <inttypes.h>
#include <rungs.h>
#include <stdio.h>

enum { N = 6 };

typedef struct table {
    uint32_t id[N];
    double weight[N];
    float price[N];
} table;

typedef struct query {
    table all, found;
    uint8_t bitmap[(N + 7) / 8];
    uint64_t rows;
} query;

static const table PARCELS = {
    {101, 102, 103, 104, 105, 106}, {0.5, 2, 1.25, 8, 3, 4.5}, {9.5F, 10, 15, 20, 3, 19.99F}};
static const rungs_filter AFFORDABLE = {RUNGS_BY_FLOAT_RANGE, .lo.f = 10, .hi.f = 20};

static void show(const char *side, const query *q) {
    printf("%s:", side);
    for (uint64_t i = 0; i < q->rows; i++)
        printf(" %" PRIu32 ",%g", q->found.id[i], q->found.weight[i]);
    printf("\n");
}

#ifdef WITH_CUDA
#include <cuda_runtime_api.h>
#include <rungs_cuda.h>

/* In managed memory, which both sides can reach. */
static rungs_status run_on_gpu(query *q, void *scratch, size_t bytes) {
    rungs_filter marked = {RUNGS_BY_BITS, q->bitmap};
    q->all = PARCELS;
    rungs_status status = rungs_cuda_range_bitmap_u32(q->all.price, q->bitmap, N, AFFORDABLE, 0);
    if (status == RUNGS_OK)
        status =
            rungs_cuda_select_u32(q->all.id, q->found.id, N, marked, &q->rows, scratch, bytes, 0);
    if (status == RUNGS_OK)
        status = rungs_cuda_select_u64(q->all.weight, q->found.weight, N, marked, &q->rows, scratch,
                                       bytes, 0);
    return status;
}

static void show_on_gpu(void) {
    size_t bytes = rungs_cuda_select_scratch(N);
    void *q = NULL, *scratch = NULL;
    if (cudaMallocManaged(&q, sizeof(query), cudaMemAttachGlobal) == cudaSuccess &&
        cudaMalloc(&scratch, bytes) == cudaSuccess && run_on_gpu(q, scratch, bytes) == RUNGS_OK &&
        cudaDeviceSynchronize() == cudaSuccess)
        show("GPU", q);
    else
        printf("GPU: not available (%s)\n", cudaGetErrorString(cudaGetLastError()));
    cudaFree(scratch);
    cudaFree(q);
}
#endif

int main(void) {
    query q = {PARCELS};
    rungs_filter marked = {RUNGS_BY_BITS, q.bitmap};
    /* A function's suffix gives only the elements' width, and its last argument 0 every core. */
    if (rungs_range_bitmap_u32(q.all.price, q.bitmap, N, AFFORDABLE, 0) != RUNGS_OK ||
        rungs_select_u32(q.all.id, q.found.id, N, marked, &q.rows, 0) != RUNGS_OK ||
        rungs_select_u64(q.all.weight, q.found.weight, N, marked, &q.rows, 0) != RUNGS_OK)
        return 1;
    show("CPU", &q);
#ifdef WITH_CUDA
    show_on_gpu();
#endif
    return 0;
}
