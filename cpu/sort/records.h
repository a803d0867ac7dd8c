/* What the baselines share. Each is an unstable sort in place, so it is given a copy of the input,
 * as unsigned numbers that have the keys' order. With values, a number has its key's position in
 * the low half, which makes the sort stable. The copy is timed, and the way back to keys is not.
 *
 * All six types are then three sizes of record, so a baseline is compiled only once. */
#ifndef RUNGS_CPU_SORT_RECORDS_H
#define RUNGS_CPU_SORT_RECORDS_H

#include <algorithm>
#include <type_traits>

#include "cpu/runtime/rung.h"
#include "suites/sort/arguments.h"
#include "suites/sort/order.h"

template <class Bits, key_kind KIND>
struct key_records {
    using pair = std::conditional_t<sizeof(Bits) == 4, uint64_t, unsigned __int128>;
    static constexpr int WIDTH = 8 * sizeof(Bits);
    static constexpr Bits SIGN = Bits(1) << (WIDTH - 1);

    static Bits rank_of(Bits key) {
        return WIDTH == 32 ? ordered_32(uint32_t(key), KIND) : Bits(ordered_64(key, KIND));
    }

    static Bits key_of(Bits rank) {
        if (KIND == KEY_UNSIGNED)
            return rank;
        return KIND == KEY_FLOAT && rank < SIGN ? 0 - rank : rank ^ SIGN;
    }

    static size_t scratch_bytes(const rungs_call *call) {
        const rungs_sort_args *args = RUNGS_ARGUMENTS(rungs_sort_args, call);
        return args->pairs ? CACHE_LINE + args->n * sizeof(pair) : 0;
    }

    static pair *pairs_of(const rungs_call *call) {
        return static_cast<pair *>(align_pointer(call->scratch, CACHE_LINE));
    }

    static void copy(const rungs_call *call, span part) {
        const rungs_sort_args *args = RUNGS_ARGUMENTS(rungs_sort_args, call);
        const Bits *keys = static_cast<const Bits *>(args->keys);
        Bits *ranks = static_cast<Bits *>(args->sorted);
        if (args->pairs) {
            pair *pairs = pairs_of(call);
            for (uint64_t i = part.begin; i < part.end; i++)
                pairs[i] = pair(rank_of(keys[i])) << WIDTH | args->values[i];
        } else if (KIND == KEY_UNSIGNED) {
            std::copy(keys + part.begin, keys + part.end, ranks + part.begin);
        } else {
            for (uint64_t i = part.begin; i < part.end; i++)
                ranks[i] = rank_of(keys[i]);
        }
    }

    template <class Baseline>
    static rungs_status run(const rungs_call *call) {
        const rungs_sort_args *args = RUNGS_ARGUMENTS(rungs_sort_args, call);
        return args->pairs ? Baseline::sort(call, copy, pairs_of(call), args->n)
                           : Baseline::sort(call, copy, static_cast<Bits *>(args->sorted), args->n);
    }

    /* Both float zeros have one rank, so they are taken from the input again. */
    static rungs_status translate(const rungs_call *call) {
        const rungs_sort_args *args = RUNGS_ARGUMENTS(rungs_sort_args, call);
        const Bits *keys = static_cast<const Bits *>(args->keys);
        Bits *sorted = static_cast<Bits *>(args->sorted), *end = sorted + args->n;
        if (args->pairs) {
            const pair *pairs = pairs_of(call);
            for (uint64_t i = 0; i < args->n; i++) {
                Bits rank = Bits(pairs[i] >> WIDTH);
                uint32_t position = args->sorted_values[i] = uint32_t(pairs[i]);
                sorted[i] = rank == SIGN ? keys[position] : key_of(rank);
            }
        } else if (KIND != KEY_UNSIGNED) {
            auto [zero, zeros_end] = std::equal_range(sorted, end, SIGN);
            std::transform(sorted, end, sorted, key_of);
            for (uint64_t i = 0; i < args->n && zero < zeros_end; i++)
                if (rank_of(keys[i]) == SIGN)
                    *zero++ = keys[i];
        }
        return RUNGS_OK;
    }

    template <class Baseline>
    static void add_rung(const rungs_rung &shared, const char *variant) {
        static rungs_rung rung = shared;
        rung.variant = variant;
        rung.scratch_bytes = scratch_bytes;
        rung.run = run<Baseline>;
        rung.translate = translate;
        rungs_register(RUNGS_PLUGIN_VERSION, &rung, RUNGS_STEP, RUNGS_SOURCE);
    }
};

/* Writes the records for this part of the input. */
using record_copier = void(const rungs_call *call, span part);

/* Registers the rung for every type. Baseline::sort(call, copy, records, n) does the work. */
#define REGISTER_SORT_BASELINE(Baseline, rung)                                                     \
    __attribute__((constructor)) static void register_every_type() {                               \
        key_records<uint32_t, KEY_UNSIGNED>::add_rung<Baseline>(rung, "u32");                      \
        key_records<uint32_t, KEY_SIGNED>::add_rung<Baseline>(rung, "i32");                        \
        key_records<uint32_t, KEY_FLOAT>::add_rung<Baseline>(rung, "f32");                         \
        key_records<uint64_t, KEY_UNSIGNED>::add_rung<Baseline>(rung, "u64");                      \
        key_records<uint64_t, KEY_SIGNED>::add_rung<Baseline>(rung, "i64");                        \
        key_records<uint64_t, KEY_FLOAT>::add_rung<Baseline>(rung, "f64");                         \
    }

#endif
