/* Child processes that cannot outlive the program. */
#ifndef RUNGS_PROCESS_CHILD_H
#define RUNGS_PROCESS_CHILD_H

#include <stdbool.h>
#include <sys/types.h>

#include "support/numbers.h"

/* As fork. The child dies with its parent, leaves Ctrl-C to it, and dumps no core. */
pid_t fork_child(void);

/* Whether the child has ended. It is left to be waited for. */
bool has_ended(pid_t child);

/* In a child: whether it has been stopped and continued since it last asked. */
bool was_stopped(void);

/* From a wait status: "died of SIGSEGV", "exited early with status 3". */
short_text describe_ending(int status);

#endif
