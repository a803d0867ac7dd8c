#include "suites/bdi/cases.h"

#include <stdio.h>

#include "core/portable.h"

uint32_t settle_line(rungs_case *job) {
    uint32_t line = rungs_parameter_is(job, "line", "32") ? 32 : 64;
    rungs_set_parameter(job, "line", "%u", line);
    return line;
}

void declare_choices(rungs_case *job, uint32_t line) {
    rungs_private(job, "choices", RUNGS_U8, 2 * ceil_div(job->n, line))->fields = 2;
}

rungs_buffer *declare_stream_input(rungs_case *job, const void *pointer, uint32_t line) {
    rungs_private(job, "bytes", RUNGS_U8, job->n);
    declare_choices(job, line);
    rungs_buffer *stream = rungs_input(job, "stream", pointer, RUNGS_U32,
                                       rungs_bdi_bound(job->n, line) + damage_is_wanted(job));
    stream->derived = true;
    return stream;
}

static void note_ratios(rungs_case *job) {
    const line_choice *choices = job->buffers[CHOICES].values;
    uint64_t lines = job->buffers[CHOICES].count / 2, paper_bytes = 0, uses[ENCODINGS] = {0};
    for (uint64_t i = 0; i < lines; i++) {
        uses[choices[i].encoding]++;
        paper_bytes += choices[i].bytes;
    }
    char mix[sizeof job->note] = "";
    for (int encoding = 0; encoding < ENCODINGS; encoding++)
        if (uses[encoding])
            snprintf(mix + strlen(mix), sizeof mix - strlen(mix), "%s%s %.3g%%", *mix ? ", " : "",
                     ENCODING_NAMES[encoding], 100.0 * (double)uses[encoding] / (double)lines);
    if (lines)
        rungs_note(job, "ratio %.2f by line sizes, %.2f as packed; %s",
                   (double)job->n / (double)paper_bytes,
                   (double)job->n / (4.0 * (double)job->buffers[STREAM].count), mix);
}

void make_stream(rungs_case *job, uint32_t line) {
    rungs_buffer *all = job->buffers;
    all[STREAM].count =
        reference_encode(all[BYTES].values, job->n, line, all[CHOICES].values, all[STREAM].values);
    note_ratios(job);
}

bool damage_is_wanted(const rungs_case *job) {
    return *rungs_parameter_text(job, "damage") && !rungs_parameter_is(job, "damage", "none");
}

/* Damage that only a check on the codes themselves can find: the checksum is mended, and a raw
 * line gets a code that a careless decoder would take for raw. */
static void spoil_code(uint32_t *entry) {
    int place = 0;
    while (place < GROUP_LINES - 1 && !(entry[ENTRY_CODES + place / 8] >> place % 8 * 4 & 8))
        place++;
    uint32_t *codes = &entry[ENTRY_CODES + place / 8], before = *codes;
    *codes |= 15U << place % 8 * 4;
    entry[ENTRY_CHECKSUM] += *codes - before;
}

bool damage_stream(rungs_case *job) {
    if (!damage_is_wanted(job))
        return false;
    rungs_buffer *stream = &job->buffers[STREAM];
    uint64_t groups = ceil_div(job->buffers[CHOICES].count / 2, GROUP_LINES);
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
        spoil_code(entry);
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
