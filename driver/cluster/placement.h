/* The options of run, check and grade that say where the work is done, and where it is kept. */
#ifndef RUNGS_CLUSTER_PLACEMENT_H
#define RUNGS_CLUSTER_PLACEMENT_H

#include "driver/cli/command.h"
#include "driver/cluster/shard.h"

typedef struct placement {
    const char *out, *label, *device; /* each may be null */
    shard which;
    bool resuming, dry_run;
} placement;

/* --device, --label and --shard. Call it after the knobs and parameters have been added. */
void add_placement_options(options *list);

/* A plugin's knob or parameter may have the name of one of these options, and then keeps it. The
 * first adds the options that are still free; the second is null for one that was not. */
void add_unclaimed_options(options *list, const option *wanted);
const char *unclaimed_argument(const arguments *given, const char *name);

/* `given` chooses the work. `latest` is the same, or the command line that resumes it. */
typedef int placed_command(const arguments *given, const arguments *latest, const placement *where);

/* Chooses the card, and calls the command. If --resume came with nothing that chooses work, the
 * words are those that the folder saved. Returns the exit status. */
int run_in_place(const command *chosen, const arguments *typed, placed_command *work);

#endif
