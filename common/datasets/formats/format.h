/* What each file format gives the loader. */
#ifndef RUNGS_DATASETS_FORMATS_FORMAT_H
#define RUNGS_DATASETS_FORMATS_FORMAT_H

#include <stdio.h>

#include "datasets/request.h"
#include "datasets/source.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the formats assume little-endian");

typedef struct file_format {
    const char *name;
    const char *family;     /* the --format that selects it */
    const char *extensions; /* each followed by a space */
    /* Whether the start of the file is this format's beyond reasonable chance. May be null. */
    bool (*recognises)(const source *in);
    /* Fills data and shape. The caller converts the type, and frees the data after a failure. */
    bool (*read)(source *in, const load_request *request, loaded_file *file, failure *why);
} file_format;

extern const file_format RAW_FORMAT, NPY_FORMAT, TABLE_FORMAT;
extern const file_format PNG_FORMAT, JPEG_FORMAT, BMP_FORMAT, PNM_FORMAT;

/* The types that the result may have. */
unsigned wanted_types(const load_request *request);

/* Adds a remark to file->how_read. */
void note_choice(loaded_file *file, const char *format, ...) __attribute__((format(printf, 2, 3)));

#define warn_about(file, ...) snprintf((file)->warning, sizeof(file)->warning, __VA_ARGS__)

/* Such as "pairs of values". */
short_text describe_groups(const load_request *request);

/* The name of a well-known format that starts as this file does and that we cannot read, or null.
 */
const char *foreign_format(const source *in, const char **advice);

/* By --format, then by content, then by extension. */
bool choose_format(const source *in, const load_request *request, const file_format **format,
                   failure *why);

/* load_file for bytes that are already at hand. A failure does not name the file. */
bool load_source(source *in, const load_request *request, loaded_file *file, failure *why);

#endif
