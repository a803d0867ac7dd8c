/* SELECT shop, SUM(amount), MAX(amount) FROM sales GROUP BY shop
 *
 * The table is sorted by shop, so each group is a run of equal keys. */
#include <inttypes.h>
#include <rungs.h>
#include <stdio.h>

enum { N = 7 };

typedef struct query {
    uint32_t shop[N];
    double amount[N];
    /* There may be as many groups as rows. */
    uint32_t group[N];
    double total[N], largest[N];
    uint64_t groups;
} query;

static const query SALES = {{3, 3, 3, 8, 21, 21, 21}, {1.5, 4, 2, 10, 0.25, 6, 0.5}};

static void show(const char *side, const query *q) {
    printf("%s:", side);
    for (uint64_t i = 0; i < q->groups; i++)
        printf(" %" PRIu32 ",%g,%g", q->group[i], q->total[i], q->largest[i]);
    printf("\n");
}

#ifdef WITH_CUDA
#include <cuda_runtime_api.h>
#include <rungs_cuda.h>

/* In managed memory, which both sides can reach. */
static rungs_status run_on_gpu(query *q, void *scratch, size_t bytes) {
    rungs_keys shops = {q->shop, q->group, sizeof *q->shop};
    *q = SALES;
    rungs_status status = rungs_cuda_reduce_by_key_sum_f64(shops, q->amount, q->total, N,
                                                           &q->groups, scratch, bytes, 0);
    if (status == RUNGS_OK)
        status = rungs_cuda_reduce_by_key_max_f64(shops, q->amount, q->largest, N, &q->groups,
                                                  scratch, bytes, 0);
    return status;
}

static void show_on_gpu(void) {
    size_t bytes = rungs_cuda_reduce_by_key_scratch(N);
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
    query q = SALES;
    rungs_keys shops = {q.shop, q.group, sizeof *q.shop};
    /* The last argument 0 asks for every core. */
    if (rungs_reduce_by_key_sum_f64(shops, q.amount, q.total, N, &q.groups, 0) != RUNGS_OK ||
        rungs_reduce_by_key_max_f64(shops, q.amount, q.largest, N, &q.groups, 0) != RUNGS_OK)
        return 1;
    show("CPU", &q);
#ifdef WITH_CUDA
    show_on_gpu();
#endif
    return 0;
}
