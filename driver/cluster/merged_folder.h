/* Saves a merged table, with the other files of an ordinary folder. */
#ifndef RUNGS_CLUSTER_MERGED_FOLDER_H
#define RUNGS_CLUSTER_MERGED_FOLDER_H

#include "driver/cluster/merged_table.h"

/* `gaps` are the lines of gaps_in_parts, which the folder then owns up to. */
bool save_merged(const char *folder, const parts *all, const saved_table *table,
                 const strings *gaps, failure *why);

#endif
