/* A problem, declared as data and two functions, and a case of it. */
#ifndef RUNGS_MODEL_PROBLEM_H
#define RUNGS_MODEL_PROBLEM_H

#include <stddef.h>

#include "datasets/generate.h"
#include "datasets/load.h"
#include "datasets/save.h"
#include "rungs_plugin.h"
#include "support/text.h"

enum { MAX_PARAMETERS = 8, MAX_BUFFERS = 6, MAGNITUDE_SPAN = 32 };

typedef enum buffer_role {
    BUFFER_INPUT,
    BUFFER_OUTPUT,
    BUFFER_PRIVATE /* only the reference sees it */
} buffer_role;

typedef struct buffer {
    const char *name;
    buffer_role role;
    size_t argument; /* ARGUMENT(scan.in): where a rung finds its pointer */
    rungs_type type;
    int fields;        /* values in one element, where that is more than 1 */
    uint64_t capacity; /* in values; for an input, an upper bound will do */
    bool counted;      /* in the case's bytes, and so moved by the ceiling */

    /* The input itself, or the expected output. `count` starts at the capacity. */
    uint64_t count;
    void *values;

    /* Set for float sums, which are compared within a bound: magnitudes[i / MAGNITUDE_SPAN] is the
     * sum of |x| behind value i, or zero where every order of summing is exact. */
    const double *magnitudes;
    uint64_t terms_before; /* value i sums terms_before + i + 1 terms */
} buffer;

#define ARGUMENT(field) offsetof(rungs_call, field)

typedef struct problem problem;

/* One problem, one set of parameters, one dataset and one size. */
typedef struct bench_case {
    const problem *problem;
    const char *data;        /* a generator or a file; empty for a problem that takes none */
    const loaded_file *file; /* null for a generator */
    uint64_t seed, n;
    char parameters[MAX_PARAMETERS][64]; /* in the problem's order; empty until given or settled */
    rungs_samples samples;

    char variant[16];
    rungs_call call;             /* the arguments that are not buffers */
    buffer buffers[MAX_BUFFERS]; /* the first receives the dataset; ends at a null name */
    uint64_t operations;         /* for a problem that counts these rather than bytes */
    char note[256];
    bool right_answer_is_an_error; /* which the note explains */
} bench_case;

typedef struct parameter {
    const char *name; /* the driver itself interprets "type" and "channels" */
    const char *help;
    const char *usual;   /* the default, or null if settle() chooses it */
    const char *choices; /* comma-separated, or null for free text */
    bool is_flag;        /* its values are 0 and 1 */
} parameter;

typedef struct input_needs {
    unsigned types; /* a set of RUNGS_TYPE_BIT; 0 for a problem that takes no data */
    rungs_type usual_type;
    int fields;    /* 2 for pairs */
    bool as_bytes; /* a file of any type is taken as its bytes, which --size counts */
} input_needs;

typedef enum preset_kind {
    PRESET_USUAL, /* `run` with no --preset */
    PRESET_QUICK,
    PRESET_FULL,
    PRESET_HEADLINE,
    PRESET_DEMO, /* one case, which `demo` climbs and `grade` times */
    PRESET_CHECK,
    PRESET_CHECK_QUICK,
    PRESET_CHECK_LARGE,
    PRESET_APPLY,
    PRESET_COUNT
} preset_kind;

/* The lines of a preset, each a string of options that is crossed into cases. The user's options
 * replace those of the same name; with --data, only the first line is used. */
#define LINES(...) ((const char *const[]){__VA_ARGS__, NULL})

struct problem {
    const char *name;
    int order; /* its place in listings */
    const char *summary;
    const char *counted; /* what throughput counts, in words */
    bool counts_operations;
    parameter parameters[MAX_PARAMETERS];
    input_needs input;
    const char *const *presets[PRESET_COUNT];

    /* Optional: adjusts `input` to the parameters. */
    void (*narrow_input)(const bench_case *job, input_needs *needs);
    /* Validates and completes the parameters, and sets the variant, call and buffers. */
    bool (*settle)(bench_case *job, failure *why);
    /* The reference: given the dataset in the first buffer, fills the others and their counts. */
    void (*solve)(bench_case *job);
    /* What `apply` shows of a solved case. */
    answer (*present)(const bench_case *job);
    /* Optional: a likely cause, given the expected and the found element where they differ. */
    const char *(*diagnose)(const bench_case *job, const void *expected, const void *found);
};

void problem_register(const problem *entry);

#define REGISTER_PROBLEM(entry)                                                                    \
    __attribute__((constructor)) static void register_##entry(void) {                              \
        problem_register(&(entry));                                                                \
    }

size_t problem_count(void);
const problem *problem_at(size_t index);
const problem *problem_named(const char *name, failure *why);

bool takes_data(const problem *task);
/* GB/s, or Gop/s. */
const char *rate_unit_of(const problem *task);
int parameter_count(const problem *task);
/* -1 if the problem has no such parameter. */
int parameter_index(const problem *task, const char *name);
/* Empty if the problem has no such parameter, or it has no value yet. */
const char *parameter_of(const bench_case *job, const char *name);
void set_parameter(bench_case *job, const char *name, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Reads a whole-number parameter within limits, and rewrites it in plain digits. */
bool count_parameter(bench_case *job, const char *name, uint64_t least, uint64_t most,
                     uint64_t *value, failure *why);

void add_note(bench_case *job, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Such as "scan op=sum type=u32 data=uniform n=2^20". */
void describe_case(const bench_case *job, text *out);

/* An answer that is one buffer, an element a line. */
answer answer_of_buffer(const buffer *output);

#endif
