/* Settling a case: the buffers that its problem declares, and the refusals. */
#include <stdarg.h>

#include "model/buffers.h"

static failure refusal;

bool rungs_refuse(const char *format, ...) {
    char message[sizeof refusal.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return fail(&refusal, "%s", message);
}

const failure *latest_refusal(void) {
    return &refusal;
}

void forget_refusal(void) {
    refusal.message[0] = '\0';
}

/* A mistake is kept for settle_case, and the problem gets a buffer that leads nowhere. */
static buffer *declare(bench_case *job, rungs_role role, const char *name, const void *pointer,
                       rungs_type type, uint64_t count) {
    static buffer unusable;
    size_t argument = pointer ? (uintptr_t)pointer - (uintptr_t)job->call.arguments : 0;
    const char *mistake = NULL;
    if (!name || type <= RUNGS_NO_TYPE || type >= RUNGS_TYPE_COUNT)
        mistake = "needs a name and a type";
    else if (buffer_count(job) == MAX_BUFFERS)
        mistake = "is one more than RUNGS_MAX_BUFFERS";
    else if (role != RUNGS_PRIVATE &&
             (!pointer || argument > sizeof job->call.arguments - sizeof pointer))
        mistake = "needs the address of a pointer in its arguments, as in &args->in";
    else if (count > UINT64_C(1) << 56)
        mistake = "is larger than any memory";
    if (mistake) {
        rungs_refuse("%s's buffer '%s' %s", job->problem->name, name ? name : "", mistake);
        return &unusable;
    }
    buffer *fresh = &job->buffers[buffer_count(job)];
    *fresh = (buffer){name, argument, role, type, 1, role != RUNGS_PRIVATE, .capacity = count};
    return fresh;
}

buffer *rungs_input(bench_case *job, const char *name, const void *pointer, rungs_type type,
                    uint64_t count) {
    return declare(job, RUNGS_INPUT, name, pointer, type, count);
}

buffer *rungs_output(bench_case *job, const char *name, const void *pointer, rungs_type type,
                     uint64_t count) {
    return declare(job, RUNGS_OUTPUT, name, pointer, type, count);
}

buffer *rungs_update(bench_case *job, const char *name, const void *pointer, rungs_type type,
                     uint64_t count) {
    rungs_input(job, name, pointer, type, count);
    return rungs_output(job, name, pointer, type, count);
}

buffer *rungs_private(bench_case *job, const char *name, rungs_type type, uint64_t count) {
    return declare(job, RUNGS_PRIVATE, name, NULL, type, count);
}

rungs_dataset dataset_of(const bench_case *job) {
    rungs_dataset wanted = job->problem->dataset;
    if (job->problem->narrow_dataset)
        job->problem->narrow_dataset(job, &wanted);
    if (wanted.usual_type)
        wanted.types |= RUNGS_TYPE_BIT(wanted.usual_type);
    else if (wanted.types)
        wanted.usual_type = (rungs_type)__builtin_ctz(wanted.types);
    wanted.fields = wanted.fields ? wanted.fields : 1;
    return wanted;
}

static bool buffers_make_sense(const bench_case *job) {
    const char *name = job->problem->name;
    int dataset = dataset_buffer(job);
    if (first_buffer(job, RUNGS_OUTPUT) < 0)
        return rungs_refuse("%s declares no output, so nothing could be checked", name);
    if (*job->data && dataset < 0)
        return rungs_refuse("%s takes a dataset, but declares no buffer for it", name);
    if (job->file && job->buffers[dataset].type != job->file->type)
        return rungs_refuse("%s reads its file as %s, but declares '%s' as %s", name,
                            rungs_type_name(job->file->type), job->buffers[dataset].name,
                            rungs_type_name(job->buffers[dataset].type));
    for (const buffer *buf = job->buffers; buf < job->buffers + buffer_count(job); buf++) {
        if (buf->fields < 1 || buf->capacity % (uint64_t)buf->fields)
            return rungs_refuse("%s's buffer '%s' does not hold whole elements", name, buf->name);
        if (buf->derived && !job->problem->solve)
            return rungs_refuse("%s has no .solve to derive '%s'", name, buf->name);
    }
    return true;
}

bool settle_case(bench_case *job, failure *why) {
    forget_refusal();
    if (!job->variant_facts)
        snprintf(job->variant, sizeof job->variant, "%s", rungs_type_name(job->samples.type));
    if (job->problem->settle(job) && !refusal.message[0] && buffers_make_sense(job))
        return true;
    return refusal.message[0] ? fail(why, "%s", refusal.message)
                              : fail(why, "%s refuses this case", job->problem->name);
}
