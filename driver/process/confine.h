/* Runs other people's code, or a compiler on it, where a crash, a hang or an exit does no harm. It
 * is not a sandbox: the code keeps all of the user's rights. */
#ifndef RUNGS_PROCESS_CONFINE_H
#define RUNGS_PROCESS_CONFINE_H

#include "support/text.h"

typedef enum confined_end {
    CONFINED_RETURNED,
    CONFINED_ENDED, /* it exited or died, as the wait status says */
    CONFINED_TIMED_OUT
} confined_end;

typedef struct confined {
    confined_end end;
    int wait_status;
} confined;

/* Calls `work` in a process group of its own, with no input, and then kills whatever is left of
 * the group. The start and end of what it prints are added to `output`, if that is not null. */
confined confine(void (*work)(void *context), void *context, double seconds, text *output);

/* Whether Ctrl-C, SIGTERM or SIGHUP cut a call short. If so, later calls do nothing, and the caller
 * should tidy up and stop. */
bool confinement_was_interrupted(void);

/* Zeroed memory in which confined work can leave its results. Released with munmap. */
void *must_share(size_t bytes) __attribute__((returns_nonnull));

#endif
