#include "suites/bdi/cases.h"

#include "core/portable.h"

uint32_t settle_stream(bench_case *job) {
    uint32_t line = same(parameter_of(job, "line"), "32") ? 32 : 64;
    uint64_t lines = ceil_div(job->n, line);
    set_parameter(job, "line", "%u", line);
    job->buffers[BYTES] = (buffer){"bytes", BUFFER_PRIVATE, 0, RUNGS_U8, 1, job->n};
    job->buffers[CHOICES] = (buffer){"choices", BUFFER_PRIVATE, 0, RUNGS_U8, 2, 2 * lines};
    job->buffers[STREAM] =
        (buffer){"stream", BUFFER_PRIVATE,
                 0,        RUNGS_U32,
                 1,        rungs_bdi_bound(job->n, line) + damage_is_wanted(job)};
    return line;
}

static void note_ratios(bench_case *job) {
    const line_choice *choices = job->buffers[CHOICES].values;
    uint64_t lines = job->buffers[CHOICES].count / 2, paper_bytes = 0, uses[ENCODINGS] = {0};
    for (uint64_t i = 0; i < lines; i++) {
        uses[choices[i].encoding]++;
        paper_bytes += choices[i].bytes;
    }
    text mix = {0};
    for (int encoding = 0; encoding < ENCODINGS; encoding++)
        if (uses[encoding])
            text_addf(&mix, "%s%s %.3g%%", mix.length ? ", " : "", ENCODING_NAMES[encoding],
                      100.0 * (double)uses[encoding] / (double)lines);
    if (lines)
        add_note(job, "ratio %.2f by line sizes, %.2f as packed; %s",
                 (double)job->n / (double)paper_bytes,
                 (double)job->n / (4.0 * (double)job->buffers[STREAM].count), text_string(&mix));
    text_free(&mix);
}

void make_stream(bench_case *job, uint32_t line) {
    buffer *all = job->buffers;
    all[STREAM].count =
        reference_encode(all[BYTES].values, job->n, line, all[CHOICES].values, all[STREAM].values);
    note_ratios(job);
}

bool damage_is_wanted(const bench_case *job) {
    const char *damage = parameter_of(job, "damage");
    return *damage && !same(damage, "none");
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

bool damage_stream(bench_case *job) {
    if (!damage_is_wanted(job))
        return false;
    const char *damage = parameter_of(job, "damage");
    buffer *stream = &job->buffers[STREAM];
    uint64_t groups = ceil_div(job->buffers[CHOICES].count / 2, GROUP_LINES);
    uint32_t *words = stream->values, *entry = words + HEADER_WORDS + groups / 2 * ENTRY_WORDS;
    if (same(damage, "cut"))
        stream->count--;
    else if (same(damage, "stub"))
        stream->count = min_u64(stream->count - 1, HEADER_WORDS + groups);
    else if (same(damage, "extra"))
        words[stream->count++] = 0;
    else if (same(damage, "header") || !groups)
        words[2] ^= 1;
    else if (same(damage, "offset"))
        entry[1] ^= 1U << 20;
    else if (same(damage, "code"))
        spoil_code(entry);
    else
        words[stream->count - 1] ^= 1;
    return true;
}

void expect_status(bench_case *job, buffer *status, bool damaged) {
    *(uint32_t *)status->values = damaged ? RUNGS_DAMAGED_INPUT : RUNGS_OK;
    job->right_answer_is_an_error = damaged;
    if (damaged) {
        job->note[0] = '\0';
        add_note(job, "the stream is damaged");
    }
}
