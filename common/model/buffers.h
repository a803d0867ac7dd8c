/* Finding, measuring and showing a case's buffers. */
#ifndef RUNGS_MODEL_BUFFERS_H
#define RUNGS_MODEL_BUFFERS_H

#include "model/problem.h"

int buffer_count(const bench_case *job);
/* These three give an index, or -1 if there is no such buffer. */
int first_buffer(const bench_case *job, rungs_role role);
int dataset_buffer(const bench_case *job);
/* The input that an output starts as: see rungs_update. */
int start_of_update(const bench_case *job, int output);

uint64_t used_bytes(const buffer *buf);
uint64_t capacity_bytes(const buffer *buf);
size_t element_bytes(const buffer *buf);

/* The numbers in one element, whether it is a struct or some fields of one type. */
int member_count(const buffer *buf);
rungs_member member_at(const buffer *buf, int index);
/* Such as "7" or "(3, 0.5)". */
void describe_element(text *out, const buffer *buf, const void *element, const char *separator);

void set_argument(rungs_call *call, const buffer *buf, const void *pointer);

#endif
