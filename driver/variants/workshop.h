/* A temporary folder with the bundled sources, and the commands that compile them for a variant. */
#ifndef RUNGS_VARIANTS_WORKSHOP_H
#define RUNGS_VARIANTS_WORKSHOP_H

#include <stdint.h>

#include "driver/compile/compilers.h"

enum { WORKSHOP_SECONDS = 3600 };

/* One of a built-in header, or of a user's. */
typedef struct variant_source {
    const char *name, *built_in_header, *users_header;
} variant_source;

/* Null on failure. close_workshop removes and frees it, and exits if the user has interrupted. */
char *open_workshop(failure *why);
void close_workshop(char *folder);

/* The compiler and the flags that do not depend on the folder, the source or the variant. */
compiler_run begin_variant_command(language written_in);

/* Adds the variant and the source, and stages a user's header if that is still to do. */
bool aim_at_variant(compiler_run *run, const char *folder, variant_source variant,
                    const char *source, failure *why);

/* Prints what the compiler said, with the files named as the user knows them. */
void show_messages(const compiler_run *run, const char *folder, variant_source variant);

#endif
