// The line codecs' GPU library against the CPU's, also on streams that no encoder would write:
// their records are changed at random and their sums mended, so that only the codes can be at
// fault.
#include "core/line_frame.h"
#include "rungs.h"
#include "rungs_cuda.h"
#include "tests/gpu_arrays.cuh"

namespace {

using Bytes = std::vector<uint8_t>;
using Words = std::vector<uint32_t>;

struct Codec {
    const char *name;
    decltype(&rungs_fpc_encode) encode;
    decltype(&rungs_fpc_decode) decode;
    decltype(&rungs_cuda_fpc_encode_scratch) scratch;
    decltype(&rungs_cuda_fpc_encode) encode_on_gpu;
    decltype(&rungs_cuda_fpc_decode) decode_on_gpu;
    uint32_t line = 64;
    bool sums = false;
};

template <uint32_t LINE>
Codec bdi() {
    return {
        "bdi",
        [](auto in, auto n, auto... rest) { return rungs_bdi_encode(in, n, LINE, rest...); },
        [](auto stream, auto words, auto out, auto n, int threads) {
            return rungs_bdi_decode(stream, words, out, n, LINE, threads);
        },
        rungs_cuda_bdi_encode_scratch,
        [](auto in, auto n, auto... rest) { return rungs_cuda_bdi_encode(in, n, LINE, rest...); },
        [](auto stream, auto words, auto out, auto n, auto... rest) {
            return rungs_cuda_bdi_decode(stream, words, out, n, LINE, rest...);
        },
        LINE,
        true};
}

// Each line has words of one width, which lie at some distance from zero or from a base.
Bytes make_lines(uint64_t n) {
    Bytes bytes(n + 64);
    for (uint64_t first = 0; first < n; first += 64) {
        const uint64_t width = 2 << random_bits() % 3, base = random_bits(),
                       reach = uint64_t{1} << random_bits() % (5 * width);
        for (uint64_t at = first; at < first + 64; at += width) {
            const uint64_t word = random_bits() % 2 * base + random_bits() % reach - reach / 2;
            memcpy(&bytes[at], &word, width);
        }
    }
    bytes.resize(n);
    return bytes;
}

void change_a_record(Words &stream, uint64_t groups) {
    const uint64_t group = random_bits() % groups;
    const frame_extent extent = frame_extent_of(stream.data(), stream.size(), group, groups);
    if (extent.begin == extent.end)
        return;
    uint32_t &word = stream[extent.begin + random_bits() % (extent.end - extent.begin)];
    const uint32_t choices[] = {word ^ 1U << random_bits() % 32, uint32_t(random_bits()),
                                uint32_t(random_bits() % 512 - 256)};
    const uint32_t changed = choices[random_bits() % 3];
    stream[frame_entry_at(group) + FRAME_CHECKSUM_AT] += changed - word;
    word = changed;
}

// Returns whether the stream is sound.
bool compare_readers(const Codec &codec, const Words &stream, uint64_t n) {
    Bytes bytes(n);
    const uint32_t verdict = codec.decode(stream.data(), stream.size(), bytes.data(), n, 1);
    const GuardedArray<uint32_t> packed(stream), status(1);
    const GuardedArray<uint8_t> out(n);
    expect(!codec.decode_on_gpu(packed, stream.size(), out, n, status, nullptr) &&
               status.holds({verdict}) && (verdict || out.holds(bytes)),
           codec.name, n);
    if (uint32_t total = 0; codec.sums) {
        const GuardedArray<uint32_t> sum(1);
        expect(
            !rungs_bdi_sum(stream.data(), stream.size(), &total, n, codec.line, 1) &&
                !rungs_cuda_bdi_sum(packed, stream.size(), sum, n, codec.line, status, nullptr) &&
                status.holds({RUNGS_OK}) && sum.holds({total}),
            "bdi-sum", n);
    }
    return verdict == RUNGS_OK;
}

Words encode_on_both_sides(const Codec &codec, const Bytes &bytes) {
    const uint64_t n = bytes.size();
    Words stream(frame_bound(n, codec.line));
    const GuardedArray<uint32_t> packed(stream.size());
    const GuardedArray<uint8_t> in(bytes), scratch(codec.scratch(n));
    const GuardedArray<uint64_t> length(1);
    uint64_t words = 0;
    const bool done =
        !codec.encode(bytes.data(), n, stream.data(), &words, 1) &&
        !codec.encode_on_gpu(in, n, packed, length, scratch, codec.scratch(n), nullptr);
    stream.resize(words);
    expect(done && length.holds({words}) && packed.holds(stream), codec.name, n);
    return stream;
}

void test(const Codec &codec) {
    int verdicts[2] = {};
    for (int trial = 0; trial < 140; trial++) {
        const uint64_t n = 1 + random_bits() % (64 << trial % 14);
        Words stream = encode_on_both_sides(codec, make_lines(n));
        // Any record of BDI stands for some line, so its streams can take many changes.
        for (uint64_t left = codec.sums ? n / 32 : trial % 3; left > 0; left--)
            change_a_record(stream, frame_groups(n, codec.line));
        verdicts[compare_readers(codec, stream, n)]++;
    }
    expect(verdicts[true] > 40 && (codec.sums || verdicts[false] > 5), "both verdicts are met");
}

} // namespace

int main() {
    if (!has_gpu())
        return SKIPPED;
    test(bdi<32>());
    test(bdi<64>());
    test({"fpc", rungs_fpc_encode, rungs_fpc_decode, rungs_cuda_fpc_encode_scratch,
          rungs_cuda_fpc_encode, rungs_cuda_fpc_decode});
    test({"cpack", rungs_cpack_encode, rungs_cpack_decode, rungs_cuda_cpack_encode_scratch,
          rungs_cuda_cpack_encode, rungs_cuda_cpack_decode});
    return report();
}
