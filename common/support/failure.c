#include "support/failure.h"

#include <stdarg.h>
#include <stdio.h>

static failure format_line(const char *format, va_list arguments) {
    failure line;
    vsnprintf(line.message, sizeof line.message, format, arguments);
    for (char *c = line.message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f)
            *c = '?';
    return line;
}

void describe_failure(failure *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *why = format_line(format, arguments);
    va_end(arguments);
}

void complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    failure line = format_line(format, arguments);
    va_end(arguments);
    fprintf(stderr, "rungs: %s\n", line.message);
}

int reject(const failure *why) {
    complain("%s", why->message);
    return EXIT_BAD_INPUT;
}
