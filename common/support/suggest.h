/* The message for a name that is not known. */
#ifndef RUNGS_SUPPORT_SUGGEST_H
#define RUNGS_SUPPORT_SUGGEST_H

#include "support/failure.h"
#include "support/text.h"

/* Leaves "unknown KIND 'NAME'; did you mean ...?" with the nearest of the valid names, or with
 * all of them where none is near. */
void describe_unknown(failure *why, const char *kind, const char *name, const strings *valid);

#define fail_unknown(why, kind, name, valid) (describe_unknown(why, kind, name, valid), false)

#endif
