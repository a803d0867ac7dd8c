#include "model/buffers.h"

int buffer_count(const bench_case *job) {
    int count = 0;
    while (count < MAX_BUFFERS && job->buffers[count].name)
        count++;
    return count;
}

int first_buffer(const bench_case *job, rungs_role role) {
    for (int i = 0; i < buffer_count(job); i++)
        if (job->buffers[i].role == role)
            return i;
    return -1;
}

int dataset_buffer(const bench_case *job) {
    for (int i = 0; i < buffer_count(job); i++)
        if (job->buffers[i].role != RUNGS_OUTPUT)
            return i;
    return -1;
}

int start_of_update(const bench_case *job, int output) {
    const buffer *buf = &job->buffers[output];
    bool is_update = output > 0 && buf->role == RUNGS_OUTPUT && buf[-1].role == RUNGS_INPUT &&
                     buf[-1].argument == buf->argument;
    return is_update ? output - 1 : -1;
}

uint64_t used_bytes(const buffer *buf) {
    return buf->count * rungs_type_size(buf->type);
}

uint64_t capacity_bytes(const buffer *buf) {
    return buf->capacity * rungs_type_size(buf->type);
}

size_t element_bytes(const buffer *buf) {
    return rungs_type_size(buf->type) * (size_t)buf->fields;
}

int member_count(const buffer *buf) {
    int count = 0;
    while (buf->members && buf->members[count].type)
        count++;
    return buf->members ? count : buf->fields;
}

rungs_member member_at(const buffer *buf, int index) {
    return buf->members ? buf->members[index]
                        : (rungs_member){buf->type, (size_t)index * rungs_type_size(buf->type)};
}

rungs_number rungs_format(rungs_type type, const void *value) {
    rungs_number out;
    snprintf(out.chars, sizeof out.chars, "%s", format_value(type, value, 0).chars);
    return out;
}

void describe_element(text *out, const buffer *buf, const void *element, const char *separator) {
    int count = member_count(buf);
    for (int i = 0; i < count; i++) {
        rungs_member one = member_at(buf, i);
        text_addf(out, "%s%s",
                  i           ? separator
                  : count > 1 ? "("
                              : "",
                  rungs_format(one.type, (const char *)element + one.offset).chars);
    }
    text_add(out, count > 1 ? ")" : "");
}

void set_argument(rungs_call *call, const buffer *buf, const void *pointer) {
    if (buf->role != RUNGS_PRIVATE)
        memcpy(call->arguments + buf->argument, &pointer, sizeof pointer);
}

answer rungs_answer_of(const buffer *buf) {
    answer result = {.rows = buf->count / (uint64_t)buf->fields, .column_count = member_count(buf)};
    /* Elements too long for columns become the rows of a grid. */
    if (result.column_count > RUNGS_MAX_COLUMNS)
        return (answer){buf->count, 1, {{buf->type, buf->values, 1}}, (uint64_t)buf->fields};
    for (int i = 0; i < result.column_count; i++) {
        rungs_member one = member_at(buf, i);
        result.columns[i] = (rungs_column){one.type, (const char *)buf->values + one.offset,
                                           element_bytes(buf) / rungs_type_size(one.type)};
    }
    return result;
}

answer answer_of_case(const bench_case *job) {
    return job->problem->present ? job->problem->present(job)
                                 : rungs_answer_of(&job->buffers[first_buffer(job, RUNGS_OUTPUT)]);
}
