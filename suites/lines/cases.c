#include "suites/lines/cases.h"

#include <stdio.h>

#include "core/line_frame.h"

uint32_t settle_lines(rungs_case *job, const line_codec *codec) {
    const void *kept = codec;
    memcpy(job->memo, &kept, sizeof kept);
    uint32_t line = rungs_parameter_is(job, "line", "32") ? 32 : 64;
    if (codec->encodings)
        rungs_set_parameter(job, "line", "%u", line);
    return line;
}

const line_codec *codec_of(const rungs_case *job) {
    const void *kept;
    memcpy(&kept, job->memo, sizeof kept);
    return kept;
}

void declare_choices(rungs_case *job, uint32_t line) {
    if (codec_of(job)->encodings)
        rungs_private(job, "choices", RUNGS_U8, 2 * ceil_div(job->n, line))->fields = 2;
    else
        rungs_private(job, "bits", RUNGS_U16, ceil_div(job->n, line));
}

rungs_buffer *declare_stream_input(rungs_case *job, const void *pointer, uint32_t line) {
    rungs_private(job, "bytes", RUNGS_U8, job->n);
    declare_choices(job, line);
    rungs_buffer *stream = rungs_input(job, "stream", pointer, RUNGS_U32,
                                       frame_bound(job->n, line) + damage_is_wanted(job));
    stream->derived = true;
    return stream;
}

/* The chart of codecs knows their rows by the words "as packed". */
static void note_ratios(rungs_case *job, uint64_t lines) {
    const line_codec *codec = codec_of(job);
    const line_choice *choices = job->buffers[CHOICES].values;
    const uint32_t *directory = (const uint32_t *)job->buffers[STREAM].values + HEADER_WORDS;
    static const char *const kinds[16] = {"zeros", "coded", [15] = "raw"};
    uint64_t paper_bits = 0, uses[16] = {0};
    for (uint64_t i = 0; i < lines; i++) {
        uint32_t code = code_in(directory + i / GROUP_LINES * ENTRY_WORDS, i);
        uses[codec->encodings || kinds[code] ? code : 1]++;
        paper_bits += codec->encodings ? 8 * choices[i].bytes : choices[i].bits;
    }
    char mix[sizeof job->note] = "";
    for (uint32_t code = 0; code <= codec->raw_code; code++)
        if (uses[code])
            snprintf(mix + strlen(mix), sizeof mix - strlen(mix), "%s%s %.3g%%", *mix ? ", " : "",
                     (codec->encodings ? codec->encodings : kinds)[code],
                     100.0 * (double)uses[code] / (double)lines);
    rungs_note(job, "ratio %.2f by line sizes, %.2f as packed; %s",
               8.0 * (double)job->n / (double)paper_bits,
               (double)job->n / (4.0 * (double)job->buffers[STREAM].count), mix);
}

void make_stream(rungs_case *job, uint32_t line) {
    rungs_buffer *all = job->buffers;
    all[STREAM].count = reference_encode(codec_of(job), all[BYTES].values, job->n, line,
                                         all[CHOICES].values, all[STREAM].values);
    if (job->n)
        note_ratios(job, ceil_div(job->n, line));
}

bool damage_is_wanted(const rungs_case *job) {
    return *rungs_parameter_text(job, "damage") && !rungs_parameter_is(job, "damage", "none");
}

/* Damage that only a check on the codes themselves can find, since the checksum is mended. Where
 * some numbers are no code, a raw line gets one that a careless decoder would take for raw. Where
 * all are, a record is filled with ones, which lead a careless decoder far past its end. */
static void spoil_code(const line_codec *codec, uint32_t *stream, uint32_t *entry, uint32_t line) {
    uint32_t length = 0, place = GROUP_LINES - 1, start = 0, words = 0;
    for (uint32_t i = 0; i < GROUP_LINES; i++) {
        uint32_t code = code_in(entry, i), own = codec->record_words(code, line);
        if (code == codec->raw_code)
            place = i;
        else if (own && codec->raw_code == 15)
            start = length, words = own;
        length += own;
    }
    if (words)
        memset(stream + offset_in(entry) + start, 0xff, 4 * (size_t)words);
    else
        entry[ENTRY_CODES + place / 8] ^=
            (code_in(entry, place) == 15 ? 1 : 15 ^ code_in(entry, place)) << place % 8 * 4;
    entry[ENTRY_CHECKSUM] = checksum_for(stream, entry, length);
}

bool damage_stream(rungs_case *job, uint32_t line) {
    if (!damage_is_wanted(job))
        return false;
    rungs_buffer *stream = &job->buffers[STREAM];
    uint64_t groups = ceil_div(job->n, GROUP_LINES * line);
    uint32_t *words = stream->values, *entry = words + HEADER_WORDS + groups / 2 * ENTRY_WORDS;
    if (rungs_parameter_is(job, "damage", "cut"))
        stream->count--;
    else if (rungs_parameter_is(job, "damage", "stub"))
        stream->count = min_u64(stream->count - 1, HEADER_WORDS + groups);
    else if (rungs_parameter_is(job, "damage", "extra"))
        words[stream->count++] = 0;
    else if (rungs_parameter_is(job, "damage", "header") || !groups)
        words[2] ^= 1;
    else if (rungs_parameter_is(job, "damage", "offset"))
        entry[1] ^= 1U << 20;
    else if (rungs_parameter_is(job, "damage", "code"))
        spoil_code(codec_of(job), words, entry, line);
    else
        words[stream->count - 1] ^= 1;
    return true;
}

void expect_status(rungs_case *job, rungs_buffer *status, bool damaged) {
    *(uint32_t *)status->values = damaged ? RUNGS_DAMAGED_INPUT : RUNGS_OK;
    job->right_answer_is_an_error = damaged;
    if (damaged) {
        job->note[0] = '\0';
        rungs_note(job, "the stream is damaged");
    }
}
