#include "driver/plan/dataset.h"

#include <inttypes.h>
#include <stdlib.h>

#include "driver/plan/selection.h"
#include "support/alloc.h"
#include "support/files.h"
#include "support/suggest.h"

rungs_dataset usual_dataset(const problem *task) {
    bench_case job = {.problem = task};
    for (int i = 0; i < parameter_count(task); i++)
        if (task->parameters[i].usual)
            rungs_set_parameter(&job, task->parameters[i].name, "%s", task->parameters[i].usual);
    return dataset_of(&job);
}

bool dataset_exists(const char *data, failure *why) {
    if (names_generator(data))
        return generator_is_usable(data, RUNGS_U8, why);
    if (same(data, "-") || path_exists(data))
        return true;
    if (strpbrk(data, "./"))
        return fail(why, "%s: no such file", data);
    strings names = {0};
    for (size_t i = 0; generator_at(i); i++)
        strings_add(&names, generator_usage(generator_at(i)).chars);
    describe_unknown(why, "file or generator", data, &names);
    strings_free(&names);
    return false;
}

bool dataset_suits(const bench_case *job, failure *why) {
    rungs_dataset needs = dataset_of(job);
    rungs_type asked = type_named(rungs_parameter_text(job, "type"));
    if (asked && !(needs.types & RUNGS_TYPE_BIT(asked))) {
        text context = {0}, valid = {0};
        text_add(&context, job->problem->name);
        for (int i = 0; job->problem->narrow_dataset && i < parameter_index(job->problem, "type");
             i++)
            text_addf(&context, " --%s %s", job->problem->parameters[i].name, job->parameters[i]);
        for (rungs_type type = RUNGS_U8; type < RUNGS_TYPE_COUNT; type++)
            if (needs.types & RUNGS_TYPE_BIT(type))
                text_add_item(&valid, ", ", rungs_type_name(type));
        describe_failure(why, "%s does not take --type %s; it takes %s", context.chars,
                         rungs_type_name(asked), text_string(&valid));
        text_free(&context);
        text_free(&valid);
        return false;
    }
    return !names_generator(job->data) ||
           generator_is_usable(job->data, asked ? asked : needs.usual_type, why);
}

static loaded_file *load_once(plan *made, const load_request *request, failure *why) {
    for (size_t i = 0; i < made->file_count; i++) {
        const load_request *held = &made->files[i]->request;
        if (same(held->path, request->path) && held->type == request->type &&
            held->accepted == request->accepted && held->fields == request->fields)
            return &made->files[i]->file;
    }
    planned_file *entry = must_calloc(1, sizeof *entry);
    entry->request = *request;
    if (!load_file(request, &entry->file, why)) {
        free(entry);
        return NULL;
    }
    APPEND(made->files, made->file_count, entry);
    return &entry->file;
}

static bool is_picture(const loaded_file *file) {
    return !same(file->format, "raw") && !same(file->format, "npy") && !same(file->format, "table");
}

static bool attach_file(plan *made, const arguments *given, bench_case *job, failure *why) {
    rungs_dataset needs = dataset_of(job);
    load_request request = load_request_for(given, job->data);
    request.type = job->samples.type;
    request.accepted = needs.types;
    request.fields = needs.fields;
    loaded_file *file = load_once(made, &request, why);
    if (!file)
        return false;
    array *data = &file->data;
    if (needs.as_bytes)
        *data = (array){RUNGS_U8, data->count * rungs_type_size(data->type), data->values};
    job->file = data;
    job->type_is_inferred = !request.type && same(file->format, "table");

    job->samples.type = data->type;
    if (!job->samples.channels)
        job->samples.channels = file->channels;
    if (job->samples.channels > file->channels && is_picture(file))
        return fail(why, "%s is a grey image, so --channels must be 1", job->data);
    uint64_t group = (uint64_t)needs.fields * (uint64_t)job->samples.channels;
    job->n = data->count / group;
    return data->count % group == 0 ||
           fail(why, "%s holds %" PRIu64 " values, which do not make whole groups of %" PRIu64,
                job->data, data->count, group);
}

bool attach_dataset(plan *made, const arguments *given, bench_case *job, failure *why) {
    bool has_channels = parameter_index(job->problem, "channels") >= 0;
    job->samples.type = type_named(rungs_parameter_text(job, "type"));
    job->samples.channels =
        has_channels ? (int)strtol(rungs_parameter_text(job, "channels"), NULL, 10) : 1;
    if (*job->data && !names_generator(job->data) && !attach_file(made, given, job, why))
        return false;
    if (!job->samples.type)
        job->samples.type = dataset_of(job).usual_type;
    if (!job->samples.channels)
        job->samples.channels = 1;
    rungs_set_parameter(job, "type", "%s", rungs_type_name(job->samples.type));
    rungs_set_parameter(job, "channels", "%d", job->samples.channels);
    return true;
}
