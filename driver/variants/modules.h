/* A module is the shared object that one folder's sources, or one baseline, make for one variant.
 */
#ifndef RUNGS_VARIANTS_MODULES_H
#define RUNGS_VARIANTS_MODULES_H

#include <stddef.h>

#include "driver/variants/recipe.h"
#include "support/failure.h"

typedef struct module {
    const char *name; /* as recipes have it */
    char variant[64];
    const char *card; /* the architecture to compile for, or null for the program's own */
    enum { MODULE_WANTED, MODULE_LOADED, MODULE_MISSING } state;
    failure why_missing;
} module;

bool recipe_serves(const recipe *step, const char *variant);
bool module_is_for_gpu(const module *self);

/* Loads each wanted module, from the cache or once it is compiled. One whose compiler or library is
 * not installed ends up missing. False for a fault in a user's header. */
bool load_modules(module *all, size_t count, failure *why);

#endif
