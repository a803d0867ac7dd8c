/* What the registration of problems and of rungs have in common: who is registering, and what went
 * wrong, which a constructor cannot return. */
#ifndef RUNGS_MODEL_REGISTRY_H
#define RUNGS_MODEL_REGISTRY_H

#include "support/failure.h"
#include "support/text.h"

/* 0 for the program's own problems and rungs, also those that it loads late; plugins count from 1.
 */
extern int registering_origin;

/* Whether a name can be an option, a column and part of a file's name. */
bool is_plain_name(const char *name);

void turn_registration_away(const failure *why);
/* False, once, if something has been turned away since the last call. */
bool registrations_succeeded(failure *why);

/* Lines that the user should see, such as a rung's new name. Whoever shows them empties the list.
 */
extern strings registration_remarks;

#endif
