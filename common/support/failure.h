/* How a function says what went wrong: it returns false and leaves one line in a `failure`. */
#ifndef RUNGS_SUPPORT_FAILURE_H
#define RUNGS_SUPPORT_FAILURE_H

#include <stdbool.h>

enum { EXIT_WELL = 0, EXIT_RUNG_FAILED = 1, EXIT_BAD_INPUT = 2, EXIT_INTERRUPTED = 130 };

typedef struct failure {
    char message[768];
} failure;

/* The arguments may include why->message itself. Control characters become '?'. */
void describe_failure(failure *why, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Written `return fail(why, "...")`. A macro, so that static analysis sees the false. */
#define fail(why, ...) (describe_failure(why, __VA_ARGS__), false)

/* Prints "rungs: MESSAGE" on standard error. */
void complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Complains, and returns EXIT_BAD_INPUT. */
int reject(const failure *why);

#endif
