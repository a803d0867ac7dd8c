/* What a problem is: the one interface behind both the built-in problems and your own. Valid in C11
 * and in CUDA C++17. `rungs new --problem NAME FILE` writes one, and docs/benchmarking/problems.md
 * explains.
 *
 * A problem has a struct of arguments, which its rungs read. For each case, settle() fills in the
 * numbers and declares a buffer for each pointer. The program makes the data, asks solve() for the
 * right answer, and then checks and times the rungs. Every struct here may be left zero where a
 * field is not needed. In C++, name the fields in their order. */
#ifndef RUNGS_PROBLEM_H
#define RUNGS_PROBLEM_H

#include <stdbool.h>

#include "rungs_plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

#define RUNGS_PROBLEM_VERSION 1
#define RUNGS_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))

enum { RUNGS_MAX_PARAMETERS = 8, RUNGS_MAX_BUFFERS = 8, RUNGS_MAX_LINES = 24 };

typedef struct rungs_case rungs_case;

/* ---- Values. ---- */

/* Narrowest first. */
typedef enum rungs_type {
    RUNGS_NO_TYPE,
    RUNGS_U8,
    RUNGS_I8,
    RUNGS_U16,
    RUNGS_I16,
    RUNGS_U32,
    RUNGS_I32,
    RUNGS_F32,
    RUNGS_U64,
    RUNGS_I64,
    RUNGS_F64,
    RUNGS_TYPE_COUNT
} rungs_type;

/* A set of types. */
#define RUNGS_TYPE_BIT(type) (1U << (type))

static inline size_t rungs_type_size(rungs_type type) {
    return type >= RUNGS_U64 ? 8 : type >= RUNGS_U32 ? 4 : type >= RUNGS_U16 ? 2 : 1;
}

static inline bool rungs_type_is_float(rungs_type type) {
    return type == RUNGS_F32 || type == RUNGS_F64;
}

/* Such as "f32". */
RUNGS_API const char *rungs_type_name(rungs_type type);

/* One value as text that reads back exactly. */
typedef struct rungs_number {
    char chars[48];
} rungs_number;
RUNGS_API rungs_number rungs_format(rungs_type type, const void *value);

typedef struct rungs_array {
    rungs_type type;
    uint64_t count; /* of values: three for each RGB pixel */
    void *values;
} rungs_array;

/* What a problem wants of generated values. */
typedef struct rungs_samples {
    rungs_type type;
    int channels;
    bool has_range; /* if not, integers span their type and floats [0, 1) */
    double lo, hi;
} rungs_samples;

/* ---- Buffers. ---- */

typedef enum rungs_role {
    RUNGS_INPUT,
    RUNGS_OUTPUT,
    RUNGS_PRIVATE /* only the reference sees it */
} rungs_role;

/* One number in a struct. */
typedef struct rungs_member {
    rungs_type type;
    size_t offset;
} rungs_member;

typedef struct rungs_buffer {
    const char *name;
    size_t argument; /* the offset of its pointer in the arguments */
    rungs_role role;
    rungs_type type;
    int fields;   /* values in one element */
    bool counted; /* in the case's bytes, and so moved by the ceiling; true at first */
    bool derived; /* an input that solve() fills, where the program would generate it */
    /* For elements that are structs: their numbers, ending with {0}. `type` is then an unsigned
     * type of the struct's alignment, `fields` of which fill it. Padding is not compared. */
    const rungs_member *members;
    uint64_t capacity; /* in values; for a derived input, an upper bound will do */

    /* While the case is solved: the input itself, or the expected output. `count` starts at the
     * capacity, and solve() lowers it for an answer that is shorter. */
    uint64_t count;
    void *values;

    /* An output must have the reference's very bits, unless one of these is set. A float may then
     * be off by absolute_error + relative_error * |expected| + error_bound(...). There, `index`
     * counts the buffer's numbers, and `flags` are the rung's. An infinite bound allows NaN. */
    double absolute_error, relative_error;
    double (*error_bound)(const rungs_case *job, uint64_t index, double found, unsigned flags);
    uint64_t reserved[2];
} rungs_buffer;

/* ---- A case: one problem, one set of parameters, one dataset and one size. ---- */

struct rungs_case {
    const struct rungs_problem *problem;
    const char *data;        /* a generator or a file; empty for a problem that takes none */
    const rungs_array *file; /* null for a generator */
    bool type_is_inferred; /* the file is a table, and samples.type just the narrowest to hold it */
    uint64_t seed;
    uint64_t n;            /* --size, which settle() may round to a size that exists */
    rungs_samples samples; /* of the dataset; settle() may give them a range */

    /* Which rungs serve: those with this .variant, or none. At first the name of samples.type. */
    char variant[64];
    const void *variant_facts; /* see rungs_parameter.header */
    rungs_call call;           /* RUNGS_CASE_ARGUMENTS reads this */
    /* In the order of their declaration. The dataset goes to the first that is not an output. */
    rungs_buffer buffers[RUNGS_MAX_BUFFERS];
    uint64_t operations;           /* for a problem that counts these rather than bytes */
    bool right_answer_is_an_error; /* which the note explains */
    uint64_t memo[4];              /* the problem's own */

    /* Reached through the functions below. */
    char parameters[RUNGS_MAX_PARAMETERS][64];
    char note[256];
};

/* The case's arguments. In solve(), their pointers lead to the inputs and to the expected outputs.
 */
#define RUNGS_CASE_ARGUMENTS(type, job) ((type *)RUNGS_ARGUMENTS(type, &(job)->call))

/* For settle(). Each declares `count` values, and returns the buffer for further settings.
 * `pointer` is the address of a pointer in the arguments. */
RUNGS_API rungs_buffer *rungs_input(rungs_case *job, const char *name, const void *pointer,
                                    rungs_type type, uint64_t count);
RUNGS_API rungs_buffer *rungs_output(rungs_case *job, const char *name, const void *pointer,
                                     rungs_type type, uint64_t count);
/* An input that the rung overwrites with its answer, and that is put back, untimed, before each
 * call. It takes two buffers, and the output is returned. */
RUNGS_API rungs_buffer *rungs_update(rungs_case *job, const char *name, const void *pointer,
                                     rungs_type type, uint64_t count);
RUNGS_API rungs_buffer *rungs_private(rungs_case *job, const char *name, rungs_type type,
                                      uint64_t count);

/* Says why the case makes no sense, and returns false: `return rungs_refuse(...)`. */
RUNGS_API bool rungs_refuse(const char *format, ...) RUNGS_PRINTF(1);
/* Adds to the words that are shown and saved with the case's results. */
RUNGS_API void rungs_note(rungs_case *job, const char *format, ...) RUNGS_PRINTF(2);

/* Empty if the problem has no such parameter, or it has no value yet. A flag is "0" or "1". */
RUNGS_API const char *rungs_parameter_text(const rungs_case *job, const char *name);
RUNGS_API bool rungs_parameter_is(const rungs_case *job, const char *name, const char *value);
/* For a value that settle() chooses, so that the results record it. */
RUNGS_API void rungs_set_parameter(rungs_case *job, const char *name, const char *format, ...)
    RUNGS_PRINTF(3);
/* These read a parameter within limits and rewrite it in its plainest form, or refuse the case. */
RUNGS_API bool rungs_count_parameter(rungs_case *job, const char *name, uint64_t least,
                                     uint64_t most, uint64_t *value);
RUNGS_API bool rungs_real_parameter(rungs_case *job, const char *name, double least, double most,
                                    double *value);

/* Written lo:hi, with lo below hi; or lo:=hi, which is closed. */
typedef struct rungs_range {
    double lo, hi;
    bool closed;
} rungs_range;
RUNGS_API bool rungs_range_parameter(rungs_case *job, const char *name, rungs_range *range);
RUNGS_API void rungs_set_range_parameter(rungs_case *job, const char *name, rungs_range range);

/* The numbers in the file that a parameter names, in any format that --data takes, or null if the
 * case is refused. They have one of `types`, a set of RUNGS_TYPE_BIT where 0 means any. The file is
 * read once and kept, so solve() may ask again. */
RUNGS_API const rungs_array *rungs_file_parameter(const rungs_case *job, const char *name,
                                                  unsigned types);

/* Zeroed memory for a reference's small tables, released with free(). It is never null. */
RUNGS_API void *rungs_allocate(size_t count, size_t size) __attribute__((returns_nonnull));

/* Fills `values` from a generator that can make their type, such as "uniform". */
RUNGS_API void rungs_generate(const char *generator, uint64_t seed, const rungs_samples *shape,
                              void *values, uint64_t count);
/* A half-open range that holds every finite value that it makes when no range is asked for. */
RUNGS_API void rungs_generated_range(const char *generator, rungs_type type, double *lo,
                                     double *hi);

/* ---- What `rungs apply` prints or saves. ---- */

enum { RUNGS_MAX_COLUMNS = 16 };

typedef struct rungs_column {
    rungs_type type;
    const void *values;        /* null for the row's number, from 0 */
    uint64_t stride;           /* in values, from one row to the next */
    const char *const *labels; /* if not null, text shows labels[value] */
} rungs_column;

typedef enum rungs_picture {
    RUNGS_NO_PICTURE,
    RUNGS_BARS,  /* the columns after the first are counts against the first: a chart */
    RUNGS_LEVELS /* a grid of u32 levels from 0 to `top_level`: a coloured image */
} rungs_picture;

/* Either a few columns, or with `grid_width` set, one column cut into rows of that many values. */
typedef struct rungs_answer {
    uint64_t rows; /* of each column, so for a grid all of its values */
    int column_count;
    rungs_column columns[RUNGS_MAX_COLUMNS];
    uint64_t grid_width;
    rungs_picture picture;
    uint32_t top_level;
} rungs_answer;

/* An element a line. */
RUNGS_API rungs_answer rungs_answer_of(const rungs_buffer *buffer);

/* ---- The problem. ---- */

/* Lets a parameter's value be a header, FILE.h, for which the rungs are compiled as a variant. */
typedef struct rungs_header_kind {
    /* A source that the program carries. Compiled for the header, it defines rungs_variant_facts.
     */
    const char *describer;
    /* Refuses facts that make no sense. It runs in a process of its own. */
    bool (*vet)(const void *facts);
} rungs_header_kind;

/* Each becomes an option that takes a list, and a column of results. */
typedef struct rungs_parameter {
    const char *name; /* the program itself interprets "type" and "channels" */
    const char *help;
    const char *usual;   /* the default, or null if settle() chooses it */
    const char *choices; /* comma-separated, or null for free text */
    bool is_flag;
    const rungs_header_kind *header; /* for the built-in problems */
} rungs_parameter;

/* The dataset that a problem takes with --data. */
typedef struct rungs_dataset {
    rungs_type usual_type;
    unsigned types; /* a set of RUNGS_TYPE_BIT, where there are others */
    int fields;     /* values in one element: 2 for pairs, which a table gives as two columns */
    bool as_bytes;  /* a file of any type is taken as its bytes, which --size counts */
} rungs_dataset;

/* Each line is a string of options, whose lists are crossed into cases. The user's options replace
 * those of the same name; with --data, only the first line is used. */
typedef const char *rungs_lines[RUNGS_MAX_LINES];

/* One that is left out gets a range of sizes at the usual parameters. */
typedef struct rungs_presets {
    rungs_lines usual; /* `run` with no --preset */
    rungs_lines quick, full, headline;
    rungs_lines demo; /* one case, which `demo` climbs and `grade` times */
    rungs_lines check, check_quick, check_large;
    rungs_lines apply;
    /* The space that a survey draws from: a line, and then one item of each of its lists, where
     * A..B, also as a generator's argument, is any whole number in that span. */
    rungs_lines survey;
} rungs_presets;

typedef struct rungs_problem {
    const char *name; /* lower-case letters, digits and dashes */
    const char *summary;
    const char *counted;        /* what throughput counts, in words */
    bool counts_operations;     /* a case's `operations`, against the ceiling of float arithmetic */
    const char *passes_ceiling; /* why a rung may honestly be far above the ceiling, if one may */
    rungs_parameter parameters[RUNGS_MAX_PARAMETERS];
    rungs_dataset dataset;

    /* Validates and completes the parameters, fills the arguments and declares the buffers. */
    bool (*settle)(rungs_case *job);
    /* The reference, which shares no code with a rung. Without one, the first rung's answer is
     * taken as right, and the results say so. */
    void (*solve)(rungs_case *job);

    /* The rest is optional. */
    rungs_presets presets;
    int order; /* its place in listings */
    /* Adjusts `dataset` to the parameters. */
    void (*narrow_dataset)(const rungs_case *job, rungs_dataset *dataset);
    /* By default, the first output. */
    rungs_answer (*present)(const rungs_case *job);
    /* A likely cause, given the expected and the found element where they differ. */
    const char *(*diagnose)(const rungs_case *job, const void *expected, const void *found);
    /* Given the whole of an output in which a baseline or a plugin differs from the reference: why
     * that is allowed, which its row will say, or null if it is wrong. */
    const char *(*excuse)(const rungs_case *job, const rungs_buffer *expected, const void *found);
    bool lacks_library; /* its baselines are makeshifts, so only the ceiling is quoted */
    /* For a problem that has gained variants since its rungs were written: the one that a rung
     * serves if it names none. */
    const char *unnamed_variant;
} rungs_problem;

RUNGS_API void rungs_register_problem(int version, const rungs_problem *problem, size_t size);

/* Makes a rungs_problem known when the program or plugin loads. */
#define RUNGS_REGISTER_PROBLEM(problem)                                                            \
    __attribute__((constructor)) static void rungs_register_problem_##problem(void) {              \
        rungs_register_problem(RUNGS_PROBLEM_VERSION, &(problem), sizeof(problem));                \
    }

#ifdef __cplusplus
}
#endif
#endif
