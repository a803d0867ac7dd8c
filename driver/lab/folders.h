/* Looking into and copying between the folders of labs and students. */
#ifndef RUNGS_LAB_FOLDERS_H
#define RUNGS_LAB_FOLDERS_H

#include <sys/stat.h>

#include "support/failure.h"
#include "support/text.h"

/* Adds the paths of the entries of one kind, S_IFREG or S_IFDIR, in order of name. Names that start
 * with a dot are left out, and so are links unless they are followed. */
void add_entries(const char *folder, mode_t kind, bool follow_links, strings *paths);

bool is_folder(const char *path);

/* Makes the folder if need be. */
bool write_into(const char *folder, const char *name, const text *contents, failure *why);
bool copy_into(const char *folder, const char *name, const char *from, failure *why);

#endif
