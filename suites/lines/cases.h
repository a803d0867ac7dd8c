/* What the problems of the line codecs share: parameters, buffers, answers and damage. */
#ifndef RUNGS_SUITES_LINES_CASES_H
#define RUNGS_SUITES_LINES_CASES_H

#include "core/sizes.h"
#include "suites/lines/reference.h"

/* The dataset, a line_choice for each of its lines, and its stream. Each problem adds its own. */
enum { BYTES, CHOICES, STREAM, FIRST_OWN_BUFFER };

/* A problem that encodes, and one that decodes. Its own `settle` names the codec. */
bool settle_encoding(rungs_case *job, const line_codec *codec);
void solve_encoding(rungs_case *job);
rungs_answer present_encoding(const rungs_case *job);

bool settle_decoding(rungs_case *job, const line_codec *codec);
void solve_decoding(rungs_case *job);
rungs_answer present_decoding(const rungs_case *job);

/* Settles the codec and any --line, and returns the bytes in a line. */
uint32_t settle_lines(rungs_case *job, const line_codec *codec);
const line_codec *codec_of(const rungs_case *job);

void declare_choices(rungs_case *job, uint32_t line);
/* Declares all three buffers for a problem that reads the stream, which is returned. */
rungs_buffer *declare_stream_input(rungs_case *job, const void *pointer, uint32_t line);

/* Fills the choices and the stream, and notes both ratios and the mix of lines. */
void make_stream(rungs_case *job, uint32_t line);

/* Does to the stream what --damage says. False if that is nothing. */
bool damage_stream(rungs_case *job, uint32_t line);
bool damage_is_wanted(const rungs_case *job);

/* Sets a status buffer's expected value, and notes an error. */
void expect_status(rungs_case *job, rungs_buffer *status, bool damaged);

/* clang-format off */
#define DAMAGES "header,offset,code,record,cut,stub,extra"
#define DAMAGE_PARAMETER                                                                           \
    {"damage", "spoil the stream, so that the right answer is an error", "none", "none," DAMAGES}
#define ENCODER_PACKED_PARAMETER                                                                   \
    {"packed", "apply gives the stream, not each line's size", .is_flag = true}
#define DECODER_PACKED_PARAMETER                                                                   \
    {"packed", "--data is a stream that the encoder saved", .is_flag = true}
#define LINES_DATASET                                                                              \
    {RUNGS_U8, RUNGS_TYPE_BIT(RUNGS_TYPE_COUNT) - RUNGS_TYPE_BIT(RUNGS_U8), .as_bytes = true}

/* Every codec's presets have these, so that the report can set them side by side. */
#define LINES_DATA "--data pointers,narrow,compressible:50,uniform"

#define ENCODING_PROBLEM                                                                           \
    .counted = "bytes in + bytes out", .dataset = LINES_DATASET, .solve = solve_encoding,          \
    .present = present_encoding
#define DECODING_PROBLEM                                                                           \
    .counted = "bytes in + bytes out", .dataset = LINES_DATASET, .solve = solve_decoding,          \
    .present = present_decoding
/* clang-format on */

#endif
