/* A file's bytes as they are: little-endian values with no header. */
#include <inttypes.h>

#include "datasets/formats/format.h"

static bool read_raw(source *in, const load_request *request, loaded_file *file, failure *why) {
    rungs_type type = (rungs_type)__builtin_ctz(wanted_types(request));
    const char *advice, *foreign = request->format ? NULL : foreign_format(in, &advice);
    if (foreign)
        warn_about(
            file,
            "it looks like %s, but its name has it read as raw bytes; %s, or give --format raw",
            foreign, advice);
    if (in->length % rungs_type_size(type) != 0)
        return fail(why, "its %" PRIu64 " bytes are not a whole number of %zu-byte %s values%s%s",
                    in->length, rungs_type_size(type), rungs_type_name(type), foreign ? "; " : "",
                    file->warning);
    file->dimensions = 1;
    file->shape[0] = in->length / rungs_type_size(type);
    if (request->type == RUNGS_NO_TYPE)
        note_choice(file, "bytes taken as %s (--type changes that)", rungs_type_name(type));
    return allocate_values(&file->data, type, file->shape[0], why) &&
           source_copy(in, 0, in->length, file->data.values, why);
}

const file_format RAW_FORMAT = {"raw", "raw", "bin raw dat data img dump bytes bdi fpc cpack ",
                                NULL, read_raw};
