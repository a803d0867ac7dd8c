#include "model/problem.h"

#include <inttypes.h>
#include <stdarg.h>

#include "support/alloc.h"
#include "support/suggest.h"

static const problem **problems;
static size_t registered;

void problem_register(const problem *entry) {
    APPEND(problems, registered, entry);
    for (size_t i = registered - 1; i > 0 && problems[i - 1]->order > entry->order; i--) {
        problems[i] = problems[i - 1];
        problems[i - 1] = entry;
    }
}

size_t problem_count(void) {
    return registered;
}

const problem *problem_at(size_t index) {
    return problems[index];
}

const problem *problem_named(const char *name, failure *why) {
    strings names = {0};
    for (size_t i = 0; i < registered; i++)
        strings_add(&names, problems[i]->name);
    long index = strings_find(&names, name);
    if (index < 0)
        describe_unknown(why, "problem", name, &names);
    strings_free(&names);
    return index < 0 ? NULL : problems[index];
}

bool takes_data(const problem *task) {
    return task->input.types || task->narrow_input;
}

const char *rate_unit_of(const problem *task) {
    return task->counts_operations ? "Gop/s" : "GB/s";
}

int parameter_count(const problem *task) {
    int count = 0;
    while (count < MAX_PARAMETERS && task->parameters[count].name)
        count++;
    return count;
}

int parameter_index(const problem *task, const char *name) {
    for (int i = 0; i < parameter_count(task); i++)
        if (same(task->parameters[i].name, name))
            return i;
    return -1;
}

const char *parameter_of(const bench_case *job, const char *name) {
    int index = parameter_index(job->problem, name);
    return index < 0 ? "" : job->parameters[index];
}

void set_parameter(bench_case *job, const char *name, const char *format, ...) {
    int index = parameter_index(job->problem, name);
    if (index < 0)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(job->parameters[index], sizeof job->parameters[index], format, arguments);
    va_end(arguments);
}

bool count_parameter(bench_case *job, const char *name, uint64_t least, uint64_t most,
                     uint64_t *value, failure *why) {
    if (!parse_count_option(name, parameter_of(job, name), least, most, value, why))
        return false;
    set_parameter(job, name, "%" PRIu64, *value);
    return true;
}

void add_note(bench_case *job, const char *format, ...) {
    size_t used = strlen(job->note);
    if (used)
        snprintf(job->note + used, sizeof job->note - used, "; ");
    used = strlen(job->note);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(job->note + used, sizeof job->note - used, format, arguments);
    va_end(arguments);
}

void describe_case(const bench_case *job, text *out) {
    text_add(out, job->problem->name);
    for (int i = 0; i < parameter_count(job->problem); i++) {
        const parameter *declared = &job->problem->parameters[i];
        if (!declared->is_flag)
            text_addf(out, " %s=%s", declared->name, job->parameters[i]);
        else if (same(job->parameters[i], "1"))
            text_addf(out, " %s", declared->name);
    }
    if (*job->data)
        text_addf(out, " data=%s", job->data);
    text_addf(out, " n=%s", format_count(job->n).chars);
}

answer answer_of_buffer(const buffer *output) {
    int fields = output->fields ? output->fields : 1;
    answer result = {.rows = output->count / (uint64_t)fields, .column_count = fields};
    for (int i = 0; i < fields; i++) {
        const char *first =
            (const char *)output->values + (size_t)i * rungs_type_size(output->type);
        result.columns[i] = (rungs_column){output->type, first, (uint64_t)fields};
    }
    return result;
}
