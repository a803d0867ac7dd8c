#include "suites/select/filter.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "rungs_problem.h"

static const char KEEP[] = "keep:";

static bool is_given(const rungs_case *job, const char *name) {
    return *rungs_parameter_text(job, name);
}

static bool mask_is_file(const rungs_case *job) {
    return strncmp(rungs_parameter_text(job, "mask"), KEEP, strlen(KEEP)) != 0;
}

static bool read_percentage(rungs_case *job, double *percent) {
    const char *typed = rungs_parameter_text(job, "mask"), *number = typed + strlen(KEEP);
    char *end;
    *percent = strtod(number, &end);
    if (end == number || *end || !(*percent >= 0 && *percent <= 100))
        return rungs_refuse("--mask %s: write keep:P, with P from 0 to 100", typed);
    rungs_set_parameter(job, "mask", "%s%.15g", KEEP, fabs(*percent));
    return true;
}

static bool check_mask_file(const rungs_case *job) {
    const char *path = rungs_parameter_text(job, "mask");
    const rungs_array *file = rungs_file_parameter(job, "mask", 0);
    if (!file && !strpbrk(path, "./") && strchr(path, ':'))
        return rungs_refuse("--mask %s: write keep:P or a file's name", path);
    return file &&
           (file->count == job->n ||
            rungs_refuse("--mask %s has %" PRIu64 " numbers, and needs one for each of the %" PRIu64
                         " elements%s",
                         path, file->count, job->n, job->file ? "" : ", which --size sets"));
}

void make_flags(const rungs_case *job, uint8_t *flags) {
    if (!mask_is_file(job)) {
        rungs_generate(rungs_parameter_text(job, "mask"), ~job->seed, &(rungs_samples){RUNGS_U8, 1},
                       flags, job->n);
        return;
    }
    const rungs_array *file = rungs_file_parameter(job, "mask", 0);
    for (uint64_t i = 0; i < job->n; i++)
        flags[i] = number_at(file->type, file->values, i) != 0;
}

/* Whole numbers past 2^53, such as times in nanoseconds, would be rounded as doubles. */
static bool read_whole_range(const rungs_case *job, exact_range *range) {
    const char *typed = rungs_parameter_text(job, "range");
    char *colon, *end;
    range->lo = strtold(typed, &colon);
    if (typed[strspn(typed, "0123456789-:=")] || colon == typed || *colon != ':')
        return false;
    range->closed = colon[1] == '=';
    range->hi = strtold(colon + 1 + range->closed, &end);
    return end > colon + 1 + range->closed && !*end && range->lo < range->hi + range->closed;
}

static bool read_range(rungs_case *job, exact_range *range) {
    if (!rungs_type_is_float(job->samples.type) && read_whole_range(job, range))
        return true;
    rungs_range typed = {0};
    bool ok = rungs_range_parameter(job, "range", &typed);
    *range = (exact_range){typed.lo, typed.hi, typed.closed};
    return ok;
}

exact_range settled_range(rungs_case *job) {
    exact_range range;
    read_range(job, &range);
    return range;
}

/* Without --range, keep:P stands for the lowest P% of the values that the generator can make. */
static bool choose_range(rungs_case *job) {
    double percent, lo, hi;
    if (job->file)
        return rungs_refuse("--by range needs --range lo:hi for %s", job->data);
    if (!read_percentage(job, &percent))
        return false;
    rungs_generated_range(job->data, job->samples.type, &lo, &hi);
    hi = lo * (1 - percent / 100) + hi * (percent / 100);
    hi = rungs_type_is_float(job->samples.type) ? hi : ceil(hi);
    rungs_set_range_parameter(job, "range", (rungs_range){lo, fmax(lo, hi), hi <= lo});
    return true;
}

static rungs_filter filter_of_range(exact_range range, rungs_type type) {
    if (rungs_type_is_float(type))
        return (rungs_filter){RUNGS_BY_FLOAT_RANGE, .lo.f = (double)range.lo,
                              .hi.f = (double)range.hi, range.closed};
    bool is_signed = *rungs_type_name(type) == 'i';
    rungs_filter_kind by = is_signed ? RUNGS_BY_SIGNED_RANGE : RUNGS_BY_UNSIGNED_RANGE;
    long double first = fmaxl(ceill(range.lo), is_signed ? -0x1p63L : 0);
    long double last = fminl(range.closed ? floorl(range.hi) : ceill(range.hi) - 1,
                             (is_signed ? 0x1p63L : 0x1p64L) - 1);
    if (first > last)
        return (rungs_filter){by};
    return is_signed ? (rungs_filter){by, .lo.i = (int64_t)first, .hi.i = (int64_t)last, true}
                     : (rungs_filter){by, .lo.u = (uint64_t)first, .hi.u = (uint64_t)last, true};
}

static bool settle_range(rungs_case *job, rungs_filter *filter) {
    exact_range range;
    if (mask_is_file(job))
        return rungs_refuse("--by range takes no --mask %s; a mask is for --by bytes or bits",
                            rungs_parameter_text(job, "mask"));
    if ((!is_given(job, "range") && !choose_range(job)) || !read_range(job, &range))
        return false;
    rungs_set_parameter(job, "mask", "%s", "");
    *filter = filter_of_range(range, job->samples.type);
    return true;
}

static bool settle_mask(rungs_case *job, rungs_filter *filter) {
    double percent;
    /* Not an error, since --by may be a list. */
    if (is_given(job, "range"))
        rungs_note(job, "--range is only for --by range");
    rungs_set_parameter(job, "range", "%s", "");
    *filter =
        (rungs_filter){rungs_parameter_is(job, "by", "bits") ? RUNGS_BY_BITS : RUNGS_BY_BYTES};
    return mask_is_file(job) ? check_mask_file(job) : read_percentage(job, &percent);
}

bool settle_filter(rungs_case *job, rungs_filter *filter) {
    if (!is_given(job, "by"))
        rungs_set_parameter(job, "by", "%s", is_given(job, "range") ? "range" : "bytes");
    if (!is_given(job, "mask"))
        rungs_set_parameter(job, "mask", "%s50", KEEP);
    return rungs_parameter_is(job, "by", "range") ? settle_range(job, filter)
                                                  : settle_mask(job, filter);
}
