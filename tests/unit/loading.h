/* Loads bytes as a user's file, and compares the outcome as text. */
#ifndef RUNGS_TESTS_UNIT_LOADING_H
#define RUNGS_TESTS_UNIT_LOADING_H

#include <stdlib.h>
#include <string.h>

#include "unit.h"

#include "datasets/formats/format.h"
#include "datasets/load.h"
#include "support/text.h"

#define BYTES(literal) literal, sizeof(literal) - 1

/* Such as "u8: 1 2 3". */
static inline text describe_values(const array *data) {
    text out = {0};
    text_addf(&out, "%s:", rungs_type_name(data->type));
    for (uint64_t i = 0; i < data->count; i++)
        text_addf(&out, " %s", format_value(data->type, data->values, i).chars);
    return out;
}

typedef struct load_case {
    const char *bytes;
    size_t length;
    const char *expected; /* the values, or "!" and a part of the message */
    load_request request;
} load_case;

static inline bool outcome_is_expected(const load_case *example) {
    load_request request = example->request;
    request.path = request.path ? request.path : "input";
    /* A copy of the exact length, so that a sanitizer sees a read past the end. */
    char *copy = malloc(example->length ? example->length : 1);
    assert_non_null(copy);
    source in = source_in_memory(memcpy(copy, example->bytes, example->length), example->length);
    loaded_file file;
    failure why = {0};
    bool loaded = load_source(&in, &request, &file, &why);
    text values = describe_values(&file.data);
    bool right = loaded ? same(text_string(&values), example->expected)
                        : example->expected[0] == '!' && strstr(why.message, example->expected + 1);
    if (!right)
        print_error("%.80s\n  gave     %s\n  expected %s\n", example->bytes,
                    loaded ? text_string(&values) : why.message, example->expected);
    text_free(&values);
    array_free(&file.data);
    free(copy);
    return right;
}

static inline void check_cases(const load_case *cases, size_t count) {
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++)
        wrong += !outcome_is_expected(&cases[i]);
    assert_int_equal(wrong, 0);
}

#define CHECK_CASES(...)                                                                           \
    check_cases((load_case[]){__VA_ARGS__}, sizeof((load_case[]){__VA_ARGS__}) / sizeof(load_case))

#endif
