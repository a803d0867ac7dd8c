/* The baseline for one core: vqsort, Highway's vectorised quicksort, in the best instruction set
 * that it finds at run time. */
#include "cpu/sort/records.h"

#if RUNGS_HAVE_HIGHWAY
#include <hwy/contrib/sort/vqsort.h>

template <class Record>
static void vqsort(Record *records, uint64_t n) {
    /* Kept from call to call, as its header advises. */
    static const hwy::Sorter sorter;
    using key = std::conditional_t<sizeof(Record) == 16, hwy::uint128_t, Record>;
    sorter(reinterpret_cast<key *>(records), n, hwy::SortAscending());
}
#else
static void vqsort(void *, uint64_t) {}
#endif

namespace {
struct with_vqsort {
    template <class Record>
    static rungs_status sort(const rungs_call *call, record_copier copy, Record *records,
                             uint64_t n) {
        copy(call, {0, n});
        vqsort(records, n);
        return RUNGS_OK;
    }
};
} // namespace

static const char *refuses(const rungs_call *) {
    return RUNGS_HAVE_HIGHWAY ? nullptr : "Highway was not found when this program was built";
}

static const rungs_rung rung = {
    .problem = "sort",
    .name = "cpu/highway",
    .idea = "Highway's vqsort on one core, in the widest vectors that it finds.",
    .work = "n log n / w",
    .depth = "n log n / w",
    .flags = RUNGS_BASELINE,
    .refuses = refuses,
};
REGISTER_SORT_BASELINE(with_vqsort, rung)
