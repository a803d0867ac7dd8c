#include "gpu/histogram/thrust_count.cuh"

#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/sort.h>

template <class Key>
void sort_and_count(const ThrustPolicy &policy, Key *keys, uint64_t n, uint32_t counters,
                    uint64_t *counts) {
    thrust::counting_iterator<uint32_t> every_key(0);
    thrust::sort(policy, keys, keys + n);
    thrust::upper_bound(policy, keys, keys + n, every_key, every_key + counters, counts);
    thrust::adjacent_difference(policy, counts, counts + counters, counts);
}

template void sort_and_count(const ThrustPolicy &, uint8_t *, uint64_t, uint32_t, uint64_t *);
template void sort_and_count(const ThrustPolicy &, uint16_t *, uint64_t, uint32_t, uint64_t *);
template void sort_and_count(const ThrustPolicy &, uint32_t *, uint64_t, uint32_t, uint64_t *);
