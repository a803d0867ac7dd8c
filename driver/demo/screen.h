/* The terminal, or the plain text that stands in for it. */
#ifndef RUNGS_DEMO_SCREEN_H
#define RUNGS_DEMO_SCREEN_H

#include <stdbool.h>

enum { SCREEN_COLUMNS = 80 };

typedef enum ink { INK_PLAIN, INK_BOLD, INK_FAINT, INK_GOOD, INK_BAD, INK_WARNING, INK_BAR } ink;

typedef struct screen {
    bool is_terminal, coloured, unicode;
    int columns; /* at least SCREEN_COLUMNS */
} screen;

screen open_screen(void);

void use_ink(const screen *out, ink colour);
void print_inked(const screen *out, ink colour, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* print_wrapped, for text that may come from a file and must not steer the terminal. */
void print_prose(const screen *out, ink colour, const char *heading, int indent, const char *prose);

/* A bar that is `share` of the way to the ceiling, and then a mark for the ceiling itself. */
void print_bar(const screen *out, int width, double share);
/* The same, growing from nothing where there is a terminal. */
void grow_bar(const screen *out, int indent, int width, double share);

/* A passing remark, which only a terminal shows. Each replaces the last. */
void show_status(const screen *out, const char *status);

/* False if the user asks to stop. Without a terminal, a line of input is a key. */
bool wait_for_key(const screen *out);

#endif
