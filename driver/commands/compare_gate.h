/* The exit status of rungs compare. */
#ifndef RUNGS_COMMANDS_COMPARE_GATE_H
#define RUNGS_COMMANDS_COMPARE_GATE_H

#include "driver/commands/compare_print.h"

enum { EXIT_UNSURE = 3 };

typedef struct gate {
    double limit; /* the extra time that a row may take, in percent; negative for no gate */
    bool fails_if_unsure;
} gate;

/* Returns the status, having said why if it is not 0. */
int apply_gate(const comparison *made, gate rule);

#endif
