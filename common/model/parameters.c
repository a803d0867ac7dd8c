/* A case's parameters and notes, as rungs_problem.h offers them. */
#include <inttypes.h>
#include <stdarg.h>

#include "model/problem.h"

const char *rungs_parameter_text(const bench_case *job, const char *name) {
    int index = parameter_index(job->problem, name);
    return index < 0 ? "" : job->parameters[index];
}

bool rungs_parameter_is(const bench_case *job, const char *name, const char *value) {
    return same(rungs_parameter_text(job, name), value);
}

void rungs_set_parameter(bench_case *job, const char *name, const char *format, ...) {
    int index = parameter_index(job->problem, name);
    if (index < 0)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(job->parameters[index], sizeof job->parameters[index], format, arguments);
    va_end(arguments);
}

bool rungs_count_parameter(bench_case *job, const char *name, uint64_t least, uint64_t most,
                           uint64_t *value) {
    failure why;
    if (!parse_count_option(name, rungs_parameter_text(job, name), least, most, value, &why))
        return rungs_refuse("%s", why.message);
    rungs_set_parameter(job, name, "%" PRIu64, *value);
    return true;
}

static bool parse_real_or_count(const char *typed, double *value) {
    uint64_t count;
    failure unused;
    if (parse_real(typed, value))
        return true;
    bool ok = parse_count(typed, &count, &unused);
    *value = ok ? (double)count : 0;
    return ok;
}

bool rungs_real_parameter(bench_case *job, const char *name, double least, double most,
                          double *value) {
    const char *typed = rungs_parameter_text(job, name);
    if (!parse_real_or_count(typed, value) || *value < least || *value > most)
        return rungs_refuse("--%s must be a number from %g to %g, not '%s'", name, least, most,
                            typed);
    rungs_set_parameter(job, name, "%s", format_real(*value).chars);
    return true;
}

bool rungs_range_parameter(bench_case *job, const char *name, rungs_range *range) {
    const char *typed = rungs_parameter_text(job, name);
    strings ends = strings_split(typed, ':');
    range->closed = ends.count == 2 && ends.items[1][0] == '=';
    bool ok = ends.count == 2 && parse_real_or_count(ends.items[0], &range->lo) &&
              parse_real_or_count(ends.items[1] + range->closed, &range->hi) &&
              (range->closed ? range->lo <= range->hi : range->lo < range->hi);
    strings_free(&ends);
    if (!ok)
        return rungs_refuse(
            "--%s %s: write lo:hi, two numbers with lo below hi, or lo:=hi to include hi", name,
            typed);
    rungs_set_range_parameter(job, name, *range);
    return true;
}

void rungs_set_range_parameter(bench_case *job, const char *name, rungs_range range) {
    rungs_set_parameter(job, name, "%s:%s%s", format_real(range.lo).chars, range.closed ? "=" : "",
                        format_real(range.hi).chars);
}

void rungs_note(bench_case *job, const char *format, ...) {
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
