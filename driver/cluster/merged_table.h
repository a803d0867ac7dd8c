/* The parts' tables as one, in the order that an unsplit command would have saved. */
#ifndef RUNGS_CLUSTER_MERGED_TABLE_H
#define RUNGS_CLUSTER_MERGED_TABLE_H

#include "driver/cluster/parts.h"

typedef struct merged_table {
    saved_table table;
    size_t pooled; /* rows that stand for several */
} merged_table;

/* Takes the parts' records. The caller frees the table, whatever is returned. */
bool merge_tables(parts *all, merged_table *merged, failure *why);

/* The names in a fact such as knob_columns, in any of the parts. The caller frees it. */
char *columns_in_any_part(const parts *all, const char *key);

#endif
