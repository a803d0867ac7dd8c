#include "common.h"

namespace StreamCompaction::Naive {

using namespace Common;

__global__ void add_from_left(int n, int distance, int *out, const int *in) {
    int i = blockIdx.x * BLOCK + threadIdx.x;
    if (i < n)
        out[i] = in[i] + (i >= distance ? in[i - distance] : 0);
}

void scan(int n, int *odata, const int *idata) {
    DeviceInts first(n), second(n);
    int *from = first.at, *to = second.at;
    copy(from + 1, idata, n - 1);
    for (int distance = 1; distance < n; distance *= 2) {
        add_from_left<<<blocks_for(n), BLOCK>>>(n, distance, to, from);
        int *written = to;
        to = from;
        from = written;
    }
    copy(odata, from, n);
}

} // namespace StreamCompaction::Naive
