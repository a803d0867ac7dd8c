/* How to compile the variants that the program lacks. cmake/Ladder.cmake writes the table. */
#ifndef RUNGS_VARIANTS_RECIPE_H
#define RUNGS_VARIANTS_RECIPE_H

typedef struct recipe {
    const char *source;
    const char *variant, *header; /* both empty for any user's header; "plain" for every case */
    const char *module;           /* the sources that share this become one shared object */
    int step;                     /* on its ladder */
    const char *options;
} recipe;

/* Ends with {0}. */
extern const recipe RECIPES[];

/* A baseline that the program has in no variant at all. Ends with {0}. */
typedef struct late_rung {
    const char *problem, *name, *source;
    int step;
} late_rung;

extern const late_rung LATE_RUNGS[];

/* What the program itself was built with, for each language. */
typedef struct toolchain {
    const char *compiler, *flags;
} toolchain;

extern const toolchain TOOLCHAINS[];
/* nvcc's options for the program's architectures, and its include folders for another CCCL. */
extern const char CUDA_ARCHITECTURE_FLAGS[];
extern const char *const CCCL_FOLDERS[];

#endif
