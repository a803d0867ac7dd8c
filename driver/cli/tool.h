/* Programs that only some options need. */
#ifndef RUNGS_CLI_TOOL_H
#define RUNGS_CLI_TOOL_H

#include "support/failure.h"
#include "support/text.h"

/* Runs a command with no shell, and adds what it prints to `output`. An exit status above
 * `worst_status` is a failure. If the program is missing, the failure names its `package`. */
bool run_tool(const strings *words, const char *package, int worst_status, text *output,
              failure *why);

#endif
