/* Memory, copies and timers for one side, behind a table, so that a build without CUDA is the same
 * program with one backend fewer. */
#ifndef RUNGS_MODEL_BACKEND_H
#define RUNGS_MODEL_BACKEND_H

#include "model/ladder.h"

enum { VIEW_BYTES = 64 << 20 };

typedef struct memory_span {
    const void *start;
    uint64_t bytes;
} memory_span;

/* One sample to take. */
typedef struct timed_job {
    const char *label;
    void (*work)(void *context);
    void *context;
    /* Optional: undoes the work. It must come before each call of it, and is not timed. */
    void (*reset)(void *context);
    bool cold;
    bool threaded;
    memory_span touched[MAX_BUFFERS + 1]; /* what `cold` must push out of the caches */
    /* The backends' own, kept between a rung's samples. They start at 0. */
    double pace;
    bool worked_alone;
} timed_job;

struct counters;

typedef struct clock_reading {
    unsigned mhz; /* 0 if unknown */
    char throttle[96];
} clock_reading;

/* Copies and fills are queued in order with the rungs' work. An error in any of them shows in the
 * next `finish`. */
typedef struct backend {
    /* Only a child process may call this: a GPU context does not survive fork. */
    bool (*open)(failure *why);
    /* Adds the lines of machine.txt. */
    void (*describe)(text *out);
    struct CUstream_st *(*stream)(void);

    uint64_t (*free_bytes)(void);
    void *(*allocate)(uint64_t bytes); /* aligned to 256 bytes; null if memory runs out */
    void (*release)(void *memory);
    /* Page-locked host memory; null functions where the side needs no transfers. */
    void *(*allocate_pinned)(uint64_t bytes);
    void (*release_pinned)(void *memory);

    void (*fill)(void *memory, int byte, uint64_t bytes);
    void (*copy)(void *to, const void *from, uint64_t bytes); /* either may be on the host */
    /* At most VIEW_BYTES, readable on the host until the next view. */
    const void *(*view)(const void *memory, uint64_t bytes);
    /* Optional: compares two stretches of the side's own memory, which is quicker than a view. */
    bool (*same_bytes)(const void *one, const void *other, uint64_t bytes);
    /* Waits for all queued work. After a failure the side is unusable in this process. */
    bool (*finish)(failure *why);

    /* Seconds for one call of the work. Follow it with `finish`. */
    double (*measure)(timed_job *job);
    /* Calls the work several times, and fills in what this machine lets it count. */
    void (*count)(timed_job *job, struct counters *found);
    /* Optional: lowers the reading to the present clock, and adds any reasons for throttling. */
    void (*read_clock)(clock_reading *reading);
    /* Optional: whether heat or power holds the clock down at this moment. */
    bool (*is_throttled)(void);
    /* Optional: whether `allocate` takes from the host's own memory, as on a Jetson. */
    bool (*shares_host_memory)(void);
    /* The CPU's alone, and needs no `open`: the cores that this process may use. */
    int (*cores)(void);
    /* How much further into its allocation each buffer starts than the one before. */
    uint64_t stagger_bytes;
} backend;

/* Null for a side that this build lacks. */
extern const backend *backends[SIDE_COUNT];

#define REGISTER_BACKEND(which, table)                                                             \
    __attribute__((constructor)) static void register_##table(void) {                              \
        backends[which] = &(table);                                                                \
    }

#endif
