// The library's segmented functions for one exact operator, at any length, alignment and mix of
// segments, against a plain loop; and with offsets that are not sound.
#include "gpu/segmented-reduce/library.cu"
#include "gpu/segmented-scan/library.cu"

#include "tests/gpu_elements.cuh"
#include "tests/random_offsets.h"

namespace {

uint64_t draw() {
    return random_bits();
}

template <class T>
bool stayed_within(const GuardedArray<T> &array, uint64_t count) {
    return array.holds(std::vector<T>(count), [](const T &, const T &) { return true; });
}

template <class Offset>
void check(const std::vector<elem> &items, const std::vector<uint64_t> &starts, bool is_sound) {
    const uint64_t n = items.size(), count = starts.size() - 1;
    const auto kind = draw() % 2 ? RUNGS_INCLUSIVE : RUNGS_EXCLUSIVE;
    std::vector<elem> totals(count, identity()), prefixes(n);
    for (uint64_t s = 0; is_sound && s < count; s++)
        for (uint64_t i = starts[s]; i < starts[s + 1]; i++) {
            const elem before = totals[s];
            totals[s] = combine(before, items[i]);
            prefixes[i] = kind == RUNGS_INCLUSIVE ? totals[s] : before;
        }

    const size_t reduce_bytes = rungs_cuda_segmented_reduce_scratch(n),
                 scan_bytes = rungs_cuda_segmented_scan_scratch(n, sizeof(elem));
    GuardedArray<char> reduce_scratch(reduce_bytes), scan_scratch(scan_bytes);
    GuardedArray<Offset> offsets(std::vector<Offset>(starts.begin(), starts.end()));
    GuardedArray<elem> in(items), reduced(count), scanned(n);
    const rungs_segments segments = {static_cast<Offset *>(offsets), count, sizeof(Offset)};
    const uint32_t verdict = is_sound ? RUNGS_OK : RUNGS_DAMAGED_INPUT;
    auto gives = [&](const GuardedArray<elem> &out, const std::vector<elem> &expected, auto call) {
        GuardedArray<uint32_t> status(1);
        return call(status) == RUNGS_OK && status.holds({verdict}) &&
               (is_sound ? out.holds(expected, same) : stayed_within(out, expected.size()));
    };
    auto scans_into = [&](const GuardedArray<elem> &out) {
        return gives(out, prefixes, [&](uint32_t *status) {
            return TYPED(rungs_cuda_segmented_scan)(in, out, n, segments, kind, status,
                                                    scan_scratch, scan_bytes, 0);
        });
    };
    const bool reduces = gives(reduced, totals, [&](uint32_t *status) {
        return TYPED(rungs_cuda_segmented_reduce)(in, reduced, n, segments, status, reduce_scratch,
                                                  reduce_bytes, 0);
    });
    expect(reduces, is_sound ? "reduce" : "reduce with bad offsets", n);
    expect(scans_into(scanned), is_sound ? "scan" : "scan with bad offsets", n);
    // A walk takes any input, where the card has no room for the kernel that suits it.
    GuardedArray<elem> walk_reduced(count), walk_scanned(n);
    auto forced = [&](auto run, const GuardedArray<elem> &out) {
        return [&, run](uint32_t *status) {
            Scratch pieces(reduce_scratch);
            return run({in, out, n, segments, kind, status}, Posts(pieces), 0);
        };
    };
    expect(gives(walk_reduced, totals, forced(run_along_path<false>, walk_reduced)),
           "reduce by a walk", n);
    expect(gives(walk_scanned, prefixes, forced(run_along_path<true>, walk_scanned)),
           "scan by a walk", n);
    // Segments that are long on average may hold any crowd of short ones.
    if constexpr (lengthy::TAKES_OPERATOR) {
        GuardedArray<elem> out(count);
        auto by_blocks = [](const SegmentsJob &job, Posts posts, cudaStream_t stream) {
            return status_of(lengthy::launch_blocks<Open>(job, posts, stream));
        };
        expect(gives(out, totals, forced(by_blocks, out)), "reduce by blocks", n);
    }
    // The way of a long input, in up to three rounds.
    const uint64_t round_items = n / (1 + draw() % 3) + 1;
    GuardedArray<char> heads_scratch(scratch_bytes_of<ScanScratch>(round_items));
    GuardedArray<elem> copy(items), apart(n);
    const GuardedArray<elem> &by_heads = draw() % 2 ? copy : apart;
    auto scan_long = [&](uint32_t *status) {
        Scratch pieces(heads_scratch);
        return scan_by_heads({copy, by_heads, n, segments, kind, status},
                             ScanScratch(pieces, round_items), 0);
    };
    if (n > 0)
        expect(gives(by_heads, prefixes, scan_long) &&
                   stayed_within(heads_scratch, scratch_bytes_of<ScanScratch>(round_items)),
               "scan by heads", n);
    if (is_sound)
        expect(scans_into(in), "scan in place", n);
    expect(stayed_within(reduce_scratch, reduce_bytes) && stayed_within(scan_scratch, scan_bytes),
           "scratch", n);
}

void check_length(uint64_t n) {
    std::vector<elem> items(n);
    std::generate(items.begin(), items.end(), random_element);
    for (unsigned bits : {2, 12, 24}) {
        const uint64_t most = (bits == 2 ? n / 2 : n / 32) + 3000;
        std::vector<uint64_t> starts(most + 1);
        starts.resize(random_offsets(starts.data(), most, n, bits, draw) + 1);
        auto *const check_either = draw() % 2 ? check<uint32_t> : check<uint64_t>;
        check_either(items, starts, true);
        if (starts.size() < 3)
            continue;
        static int damages;
        damage_offsets(starts.data(), starts.size() - 1, n, damages++ % 7 % KINDS_OF_DAMAGE, draw);
        check_either(items, starts, false);
    }
}

void check_refusals() {
    const size_t bytes = rungs_cuda_segmented_scan_scratch(1, sizeof(elem));
    GuardedArray<char> scratch(bytes);
    GuardedArray<elem> one(1);
    GuardedArray<uint32_t> offsets(std::vector<uint32_t>{0, 1}), word(1);
    auto scan = [&](const uint32_t *starts, uint32_t size, uint32_t *status, size_t room) {
        return TYPED(rungs_cuda_segmented_scan)(one, one, 1, {starts, 1, size}, RUNGS_INCLUSIVE,
                                                status, scratch, room, 0);
    };
    expect(scan(nullptr, 4, word, bytes) == RUNGS_BAD_ARGUMENT, "no offsets");
    expect(scan(offsets, 2, word, bytes) == RUNGS_BAD_ARGUMENT, "narrow offsets");
    expect(scan(offsets, 4, nullptr, bytes) == RUNGS_BAD_ARGUMENT, "no status word");
    expect(scan(offsets, 4, word, bytes - 1) == RUNGS_SCRATCH_TOO_SMALL, "short scratch");
    const uint64_t large = (256 << 20) / sizeof(elem);
    expect(rungs_cuda_segmented_scan_scratch(large, sizeof(elem)) < large * sizeof(elem) / 50,
           "scratch under 2%");
}

} // namespace

int main() {
    if (!has_gpu())
        return SKIPPED;
    check_refusals();
    for (uint64_t n : test_lengths(sizeof(elem)))
        check_length(n);
    return report();
}
