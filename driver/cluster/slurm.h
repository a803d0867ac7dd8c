/* A command as a Slurm job array, and the merge that follows it. */
#ifndef RUNGS_CLUSTER_SLURM_H
#define RUNGS_CLUSTER_SLURM_H

#include "results/record.h"

typedef struct submission {
    const table_kind *kind;
    strings options, operands; /* the command's, without --out, --shard and --resume */
    size_t shards;
    char *program, *working_folder;
    char *out, *shards_folder;
    const char *copy; /* where the merged table is also wanted, or null */
    bool draws;
    strings sbatch_options;
} submission;

void submission_free(submission *job);

/* Splits at spaces outside quotes, as a shell would, but expands nothing. */
bool read_sbatch_options(const char *typed, strings *words, failure *why);

/* Prints both scripts, each under the command that would send it. */
void print_submission(const submission *job);

/* Saves the scripts, sends them, and prints how to follow them. */
bool send_submission(const submission *job, failure *why);

#endif
