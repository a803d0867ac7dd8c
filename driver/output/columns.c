#include "driver/output/columns.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

#include "driver/plan/selection.h"
#include "model/buffers.h"
#include "model/knob.h"
#include "results/csv.h"
#include "results/fixed_columns.h"

static void add_all(strings *columns, strings more) {
    for (size_t i = 0; i < more.count; i++)
        strings_add_once(columns, more.items[i]);
    strings_free(&more);
}

strings parameter_columns(void) {
    strings columns = parameter_names();
    strings_add(&columns, "offset");
    return columns;
}

strings result_columns(void) {
    strings columns = strings_split(CASE_COLUMNS, ',');
    add_all(&columns, parameter_columns());
    add_all(&columns, knob_names());
    add_all(&columns, strings_split(FIGURE_COLUMNS, ','));
    return columns;
}

typedef struct cells {
    const strings *columns;
    strings values;
} cells;

__attribute__((format(printf, 3, 4))) static void put(cells *record, const char *column,
                                                      const char *format, ...) {
    char **cell = &record->values.items[strings_find(record->columns, column)];
    va_list values;
    va_start(values, format);
    char *formatted;
    if (vasprintf(&formatted, format, values) >= 0) {
        free(*cell);
        *cell = formatted;
    }
    va_end(values);
}

static void put_identity(cells *record, const planned_case *planned, const contender *entry) {
    const bench_case *job = &planned->job;
    text offset = {0};
    describe_offsets(&planned->trial.shifted, job, &offset);
    put(record, "offset", "%s", offset.chars);
    text_free(&offset);
    put(record, "problem", "%s", job->problem->name);
    put(record, "rung", "%s", entry->rung->name);
    put(record, "role", "%s", role_of(entry->rung));
    put(record, "data", "%s", job->data);
    if (first_buffer(job, RUNGS_INPUT) >= 0 && !job->file)
        put(record, "seed", "%" PRIu64, job->seed);
    put(record, "n", "%" PRIu64, job->n);
    put(record, "cache", "%s", entry->cold ? "cold" : "warm");
    put(record, "scope", "%s", entry->end_to_end ? "end-to-end" : "kernel");
    put(record, "unit", "%s", job->problem->counts_operations ? "op" : "B");
    for (int i = 0; i < parameter_count(job->problem); i++)
        put(record, job->problem->parameters[i].name, "%s", job->parameters[i]);
    for (int i = 0; i < knob_count(entry->rung); i++)
        put(record, entry->rung->knobs[i].name, "%s",
            format_knob(&entry->rung->knobs[i], entry->knobs[i]).chars);
}

static void put_figures(cells *record, const case_report *report, const row *one) {
    text samples = {0};
    for (int i = 0; i < one->result->sample_count; i++)
        text_addf(&samples, "%s%.5g", i ? " " : "", one->result->samples[i]);
    put(record, "samples_s", "%s", text_string(&samples));
    text_free(&samples);
    put(record, "samples", "%d", one->result->sample_count);
    put(record, "median_s", "%.6g", one->times.median);
    put(record, "min_s", "%.6g", one->times.min);
    put(record, "q1_s", "%.6g", one->times.q1);
    put(record, "q3_s", "%.6g", one->times.q3);
    put(record, "bytes", "%" PRIu64, report->work);
    put(record, "scratch_bytes", "%" PRIu64, one->result->scratch_bytes);
    put(record, "gb_per_s", "%.6g", one->giga_rate);
    if (one->of_ceiling > 0)
        put(record, "of_ceiling", "%.4g", one->of_ceiling);
    if (side_of(one->entry->rung) == SIDE_GPU && report->clock.mhz) {
        put(record, "gpu_mhz", "%u", report->clock.mhz);
        put(record, "throttle", "%s", report->clock.throttle);
    }
}

void add_result_record(text *out, const strings *columns, const planned_case *planned,
                       const case_report *report, const row *one) {
    cells record = {columns};
    for (size_t i = 0; i < columns->count; i++)
        strings_add(&record.values, "");
    put_identity(&record, planned, one->entry);
    put(&record, "status", "%s", verdict_name(one->result->status));
    put(&record, "detail", "%s", one->result->detail);
    put(&record, "note", "%s%s%s", report->note, report->note[0] && one->remark[0] ? "; " : "",
        one->remark);
    if (one->result->status == VERDICT_OK)
        put_figures(&record, report, one);
    csv_add_record(out, &record.values);
    strings_free(&record.values);
}
