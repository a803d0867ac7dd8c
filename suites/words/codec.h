/* The word codec that this source file is being compiled for. The build compiles a file once for
 * each of the CODECS that its CMake line names. */
#ifndef RUNGS_SUITES_WORDS_CODEC_H
#define RUNGS_SUITES_WORDS_CODEC_H

#include RUNGS_VARIANT_HEADER

/* CODEC_NAME(rungs_, _encode) is rungs_fpc_encode, and so on. */
#define CODEC_NAME(before, after) CODEC_EXPAND(before, RUNGS_SUFFIX, after)
#define CODEC_EXPAND(before, codec, after) CODEC_JOIN(before, codec, after)
#define CODEC_JOIN(before, codec, after) before##codec##after

#endif
