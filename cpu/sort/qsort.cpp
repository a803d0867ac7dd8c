/* The baseline that every C programmer has: the C library's qsort, on one core. */
#include <cstdlib>

#include "cpu/sort/records.h"

namespace {
struct with_qsort {
    template <class Record>
    static int compare(const void *left, const void *right) {
        Record a = *static_cast<const Record *>(left), b = *static_cast<const Record *>(right);
        return (a > b) - (a < b);
    }

    template <class Record>
    static rungs_status sort(const rungs_call *call, record_copier copy, Record *records,
                             uint64_t n) {
        copy(call, {0, n});
        std::qsort(records, n, sizeof(Record), compare<Record>);
        return RUNGS_OK;
    }
};
} // namespace

static const rungs_rung rung = {
    .problem = "sort",
    .name = "cpu/qsort",
    .idea = "The C library's qsort, which calls a function for every comparison.",
    .work = "n log n",
    .depth = "n log n",
    .flags = RUNGS_BASELINE,
};
REGISTER_SORT_BASELINE(with_qsort, rung)
