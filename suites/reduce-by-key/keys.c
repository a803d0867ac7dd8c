#include "suites/reduce-by-key/keys.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "core/pieces.h"
#include "suites/segments/segments.h"
#include "suites/select/numbers.h"

/* The columns of a table have one type. From here on, a float may have made two keys into one. */
static long double first_doubtful_key(rungs_type type) {
    return type == RUNGS_F32 ? 0x1p24L : type == RUNGS_F64 ? 0x1p53L : INFINITY;
}

static bool check_keys_of_file(rungs_case *job, int width) {
    const rungs_array *file = job->file;
    for (uint64_t at = 0; at < file->count; at += (uint64_t)width) {
        long double key = number_at(file->type, file->values, at);
        const char *fault = NULL;
        if (!(key >= 0) || key != floorl(key))
            fault = "keys are whole numbers from 0 up";
        else if (key >= first_doubtful_key(file->type))
            fault = file->type == RUNGS_F32
                        ? "in a table of f32, keys are exact only below 2^24: try --type f64"
                        : "in a table of f64, keys are exact only below 2^53";
        else if (key > UINT32_MAX && rungs_parameter_is(job, "keys", "u32"))
            fault = "that needs --keys u64";
        if (fault)
            return rungs_refuse("%s: pair %" PRIu64 " has the key %.20Lg, and %s", job->data,
                                at / (uint64_t)width + 1, key, fault);
        if (key > UINT32_MAX && !*rungs_parameter_text(job, "keys"))
            rungs_set_parameter(job, "keys", "u64");
    }
    return true;
}

bool settle_keys(rungs_case *job, int width, rungs_type *type) {
    uint64_t count;
    bool has_segments = *rungs_parameter_text(job, "segments");
    if (job->file && has_segments)
        rungs_note(job, "the file has its own keys, so --segments is not used");
    if (job->file || !has_segments)
        rungs_set_parameter(job, "segments", "%s", job->file ? "" : "geometric:32");
    if (job->file ? !check_keys_of_file(job, width) : !settle_segments(job, &count))
        return false;
    *type = rungs_parameter_is(job, "keys", "u64") ? RUNGS_U64 : RUNGS_U32;
    rungs_set_parameter(job, "keys", "%s", rungs_type_name(*type));
    return true;
}

/* Neighbours differ in only one half, so that a rung must compare both. A key may come back. */
static uint64_t key_of_segment(uint64_t segment, rungs_type type) {
    const uint32_t odd = 0x9e3779b9;
    uint32_t low = (uint32_t)(segment / 2) * odd, high = (uint32_t)((segment + 1) / 2) * odd;
    return type == RUNGS_U64 ? (uint64_t)high << 32 | low : high << 16 | (low & 0xffff);
}

void generate_keys(rungs_case *job, rungs_buffer *keys) {
    uint64_t count;
    if (!settle_segments(job, &count))
        return;
    uint64_t *offsets = rungs_allocate(count + 1, sizeof *offsets);
    make_offsets(job, RUNGS_U64, offsets);
#pragma omp parallel for if (pieces_of(job->n) > 1)
    for (uint64_t s = 0; s < count; s++)
        for (uint64_t i = offsets[s]; i < offsets[s + 1]; i++)
            put_key(keys, i, key_of_segment(s, keys->type));
    free(offsets);
}

void split_table(const rungs_buffer *table, rungs_buffer *keys, rungs_buffer *values) {
    size_t size = rungs_type_size(table->type), width = (size_t)table->fields;
    for (uint64_t row = 0; row < keys->count; row++) {
        put_key(keys, row, (uint64_t)number_at(table->type, table->values, row * width));
        memcpy((char *)values->values + row * (width - 1) * size,
               (const char *)table->values + (row * width + 1) * size, (width - 1) * size);
    }
}
