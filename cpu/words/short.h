/* A word codec on a few lines, without vectors. */
#ifndef RUNGS_CPU_WORDS_SHORT_H
#define RUNGS_CPU_WORDS_SHORT_H

#include "cpu/lines/library.h"
#include "suites/words/codec.h"

enum { SHORT_BYTES = 12 * LINE_BYTES };

uint64_t CODEC_NAME(, _encode_short)(const encode_job *job);
group_reader CODEC_NAME(, _decode_short);

#endif
