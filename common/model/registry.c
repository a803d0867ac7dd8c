#include "model/registry.h"

#include <ctype.h>
#include <string.h>

int registering_origin;
strings registration_remarks;
static failure refusal;

bool is_plain_name(const char *name) {
    return islower((unsigned char)*name) &&
           !name[strspn(name, "abcdefghijklmnopqrstuvwxyz-0123456789")];
}

void turn_registration_away(const failure *why) {
    if (!refusal.message[0])
        refusal = *why;
}

bool registrations_succeeded(failure *why) {
    *why = refusal;
    refusal.message[0] = '\0';
    return !why->message[0];
}
