#include "cpu/runtime/arguments.h"
#include "cpu/sort/job.h"
#include "rungs.h"

/* So few keys need no scratch, whose alignment would cost more than a tenth of their size. */
enum { KEYS_ON_STACK = 64, ROOM_ALIGNMENT = 8 };

size_t rungs_sort_scratch(uint64_t n, size_t key_bytes, size_t value_bytes) {
    size_t bytes;
    if (__builtin_mul_overflow(n, key_bytes + value_bytes, &bytes) || bytes > PTRDIFF_MAX)
        return SIZE_MAX;
    return n <= KEYS_ON_STACK
               ? 0
               : bytes + (value_bytes ? 0 : bytes / BYTES_PER_TABLE_BYTE) + ROOM_ALIGNMENT;
}

static bool arrays_are_sound(const sort_job *job, size_t key_bytes, size_t value_bytes,
                             size_t room_bytes) {
    enum { INPUTS = 2, ARRAYS = 5 };
    const void *starts[ARRAYS] = {job->keys, job->values, job->sorted, job->sorted_values,
                                  job->room};
    uint64_t bytes[ARRAYS] = {job->n * key_bytes, job->n * value_bytes, job->n * key_bytes,
                              job->n * value_bytes, room_bytes};
    bool sound = is_array(job->keys, job->n, key_bytes + value_bytes);
    for (int i = 0; i < ARRAYS; i++) {
        sound &= is_array(starts[i], bytes[i], 1);
        for (int other = 0; i >= INPUTS && other < i; other++)
            sound &= !overlap(starts[i], bytes[i], starts[other], bytes[other]);
    }
    return sound;
}

static rungs_status sort(sort_job job, size_t key_bytes, size_t value_bytes, size_t scratch_bytes,
                         int threads) {
    size_t needed = rungs_sort_scratch(job.n, key_bytes, value_bytes);
    if (!arrays_are_sound(&job, key_bytes, value_bytes, min_u64(needed, scratch_bytes)) ||
        threads < 0)
        return RUNGS_BAD_ARGUMENT;
    if (scratch_bytes < needed)
        return RUNGS_SCRATCH_TOO_SMALL;
    uint64_t own_room[2 * KEYS_ON_STACK];
    job.room = needed ? align_pointer(job.room, ROOM_ALIGNMENT) : own_room;
    if (job.n)
        (key_bytes == 4 ? sort_by_plan_u32 : sort_by_plan_u64)(&job, threads);
    return RUNGS_OK;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type. */
#define DEFINE_SORTS(name, type, kind)                                                             \
    rungs_status rungs_sort_##name(const type *keys, type *sorted, uint64_t n, void *scratch,      \
                                   size_t scratch_bytes, int threads) {                            \
        sort_job job = {keys, sorted, NULL, NULL, n, kind, scratch};                               \
        return sort(job, sizeof *keys, 0, scratch_bytes, threads);                                 \
    }                                                                                              \
    rungs_status rungs_sort_pairs_##name(const type *keys, type *sorted, const uint32_t *values,   \
                                         uint32_t *sorted_values, uint64_t n, void *scratch,       \
                                         size_t scratch_bytes, int threads) {                      \
        sort_job job = {keys, sorted, values, sorted_values, n, kind, scratch};                    \
        return sort(job, sizeof *keys, sizeof *values, scratch_bytes, threads);                    \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_SORTS(u32, uint32_t, KEY_UNSIGNED)
DEFINE_SORTS(i32, int32_t, KEY_SIGNED)
DEFINE_SORTS(f32, float, KEY_FLOAT)
DEFINE_SORTS(u64, uint64_t, KEY_UNSIGNED)
DEFINE_SORTS(i64, int64_t, KEY_SIGNED)
DEFINE_SORTS(f64, double, KEY_FLOAT)
