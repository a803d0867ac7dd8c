/* Variants on first use: the types and operators that a quick build left out, and users' headers.
 * A plan says which it wants, and they are compiled from the bundled sources, kept in a cache, and
 * loaded onto their ladders. */
#ifndef RUNGS_VARIANTS_VARIANTS_H
#define RUNGS_VARIANTS_VARIANTS_H

#include "model/ladder.h"

/* Whether some rung can be compiled for this variant. */
bool variant_has_recipes(const char *variant);
/* Adds the built-in variants that a problem's rungs can be compiled for. */
void add_variants_on_demand(const problem *task, strings *variants);

/* Does nothing if there is no recipe for that rung and variant. */
void want_variant(const ladder_entry *entry, const char *variant);
bool gpu_variants_are_wanted(void);

/* Which of the wanted GPU variants to make. */
typedef struct gpu_choice {
    const char *lacking; /* why none, or null */
    const char *card;    /* its architecture, or null for those of the program */
} gpu_choice;

bool build_wanted_variants(gpu_choice gpu, failure *why);

/* Why the rung in this source was wanted for the variant and is not there, or null. */
const char *why_variant_is_missing(const char *source, const char *variant);
/* The same for any that was wanted. */
const char *first_missing_variant(void);

#endif
