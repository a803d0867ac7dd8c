/* Runs the C, C++ and CUDA compilers, for plugins and for variants. */
#ifndef RUNGS_COMPILE_COMPILERS_H
#define RUNGS_COMPILE_COMPILERS_H

#include "support/failure.h"
#include "support/text.h"

/* Code in several languages is linked by the compiler of the last of them. */
typedef enum language { LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_CUDA, LANGUAGE_COUNT } language;

/* By the file's extension; LANGUAGE_COUNT if it is not a source. */
language language_of(const char *path);
/* The extension that the compiler knows best, such as ".cpp". */
const char *extension_of(language written_in);

/* The start of a command: the compiler that $CC, $CXX or $CUDACXX names, else `preferred` if that
 * is a file, else the usual one. */
strings compiler_for(language written_in, const char *preferred);
/* $CFLAGS, $CXXFLAGS or $CUDAFLAGS. */
const char *users_flags(language written_in);
void add_words(strings *words, const char *line);

/* For nvcc: the card in this machine. run_compilers falls back to PTX if nvcc does not know it. */
#define THIS_CARD "-arch=native"

typedef enum compiler_end {
    COMPILER_SUCCEEDED,
    COMPILER_COMPLAINED, /* about the source, as `said` tells */
    COMPILER_BROKE_DOWN, /* it died, or ran out of time */
    COMPILER_UNUSABLE    /* no fault of the source */
} compiler_end;

typedef struct compiler_run {
    language written_in;
    strings words;
    compiler_end end;
    text said;
    failure why; /* unless it succeeded */
} compiler_run;

/* Runs them on every core, with `folder` for their temporary files, and `seconds` for them all.
 * Returns the first that did not succeed, or null. */
const compiler_run *run_compilers(compiler_run *runs, size_t count, const char *folder,
                                  double seconds);
void compiler_runs_free(compiler_run *runs, size_t count);

#endif
