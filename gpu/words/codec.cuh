// The word codec that this file is compiled for, as a codec of gpu/lines/group.cuh.
#pragma once

#include "suites/words/codec.h"

#include "core/word_record.h"
#include "gpu/lines/group.cuh"

// A template only so that each codec's kernels have names of their own.
template <uint32_t OWN_MAGIC>
struct WordCodecFor {
    static constexpr uint32_t MAGIC = OWN_MAGIC, LAST_CODE = LINE_RAW;
    static constexpr int SIZE = LINE_WORDS, REACH = RECORD_REACH, SPARE_WORDS = RECORD_REACH;

    __device__ static uint32_t record_words(uint32_t code) { return words_in_record(code); }

    struct Choice {
        uint32_t code;
    };

    // A lane's spare words are all in one bank, so no lane waits, wherever its codes have got to.
    __device__ static Choice choose(uint32_t (&line)[SIZE], uint32_t *spare) {
        return {turn_into_record(line, spare, WARP)};
    }

    __device__ static uint32_t pack(Choice choice, const uint32_t (&line)[SIZE], uint32_t *record) {
        return store_record(choice.code, line, record);
    }

    // Every lane loads its record as if it were raw, which the sum needs anyway.
    __device__ static Unpacked unpack(uint32_t code, const uint32_t *record,
                                      uint32_t (&line)[SIZE]) {
        uint32_t sum = 0;
#pragma unroll
        for (int i = 0; i < SIZE; i++)
            sum += line[i] = i < record_words(code) ? record[i] : 0;
        return {sum, code == LINE_OF_ZEROS || code == LINE_RAW || read_codes(code, record, line)};
    }
};

using WordCodec = WordCodecFor<CODEC_MAGIC>;
